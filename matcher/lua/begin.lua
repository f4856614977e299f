-- Begins a pass, unless another node is at it or there is nothing to do. The
-- lease only saves work. Safety comes from the pass's token, which is new
-- for every pass: the steps of any earlier one are refused from here on.
--
-- Arguments: node, now, end of the lease, the last window that has closed,
--            the halls' TTL in ms, whether the pass will read ahead in the open hall,
--            the token and last step of a pass that has done so and wants to go on
-- Returns:   nothing; or the token, the event's status, and the halls to take

local args = require('args')
local key = require('keys')
local numbers = require('numbers')

local node, now, lease_end, closed, ttl = args.text(), args.number(), args.text(), args.text(), args.number()
local early, resumed, resumed_step = args.number() == 1, args.text(), args.text()
local event = redis.call('HMGET', key.event, 'status', 'pass_node', 'pass_until', 'begun', 'pass', 'step')
local lease_left = numbers.counter(event[3]) - now
-- A lease far in the future comes from a clock that has been set back.
if event[2] ~= node and lease_left > 0 and lease_left < 60000 then
  return {}
end

local reply = { resumed, event[1] }
for _, window in ipairs(redis.call('SMEMBERS', key.halls)) do
  local ahead = numbers.integer(window) - tonumber(closed)
  -- Only two halls can be open. A later one also comes from a clock that has been set back.
  if ahead <= 0 or ahead > 2 then
    reply[#reply + 1] = window
  end
end
redis.call('HSET', key.event, 'taken', closed, 'begun', string.format('%d', now))
-- After so long without a pass, the halls of older waits have expired.
if now - numbers.counter(event[4]) > ttl then
  redis.call('HSET', key.event, 'lapsed', string.format('%d', now - ttl))
end
if #reply == 2 and not early then
  if redis.call('EXISTS', key.held) == 0 then
    return {}
  end
  reply[3] = closed -- Taking a hall, even an empty one, first returns the guests who are still held.
end

if resumed ~= event[5] or resumed_step ~= event[6] then
  local time = redis.call('TIME')
  reply[1] = node .. ':' .. time[1] .. ':' .. time[2]
  redis.call('HSET', key.event, 'pass', reply[1], 'step', 0)
  redis.call('UNLINK', key.left)
end
redis.call('HSET', key.event, 'pass_node', node, 'pass_until', lease_end)
return reply
