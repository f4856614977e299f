-- Comes before take, commit and release: the steps of a pass. They are numbered,
-- so that a repeat can be answered without being done again, and so that a step
-- which a failover has undone is not passed over.
--
-- Arguments: the pass's token, the new end of its lease, the step's number

local token, lease_end, step = text(), text(), number()
local pass = redis.call('HMGET', key.event, 'pass', 'step')
if pass[1] ~= token or step > pass[2] + 1 then
  return redis.error_reply('OVERTAKEN the pass is no longer the current one')
end
local repeated = step <= tonumber(pass[2])
if not repeated then
  redis.call('HSET', key.event, 'pass_until', lease_end, 'step', step)
end

-- Stores the records of guests who wait no longer, and tells all nodes. notice.go
-- has the format.
local function end_waits(guests, records, channel, header, balances, lines)
  set_each(key.records, guests, records)
  if redis.call('EXISTS', key.places) == 1 then
    each('HDEL', key.places, guests)
  end
  local n, gifts = redis.call('HINCRBY', key.event, 'notices', 1), redis.call('HGET', key.event, 'gifts')
  redis.call('PUBLISH', channel, header .. '\t' .. n .. '\t' .. gifts .. '\n' .. table.concat(balances, ' ') .. '\n' .. lines)
end
