-- Starts a wait for each of the guests who has none.
--
-- Keys:      the hall of this window, and of the next
-- Arguments: window, TTL in seconds, cooldown in ms, cards, places
-- Returns:   the window that the shakes landed in, then for each guest:
--            'waiting', 'not_open' or 'cooldown'; their wait; their tally

local window, ttl, cooldown, cards, places = number(), text(), number(), list(), list()
local event = redis.call('HMGET', key.event, 'status', 'taken')

-- A pass may have emptied this window while the call was on its way.
local hall = extra_key(1)
if window <= (tonumber(event[2]) or 0) then
  window, hall = window + 1, extra_key(2)
end
window = string.format('%d', window)

local function cooling(tally)
  local rested = tally and cooldown > 0 and tonumber(now) - tonumber(string.match(tally, '%d+$'))
  return rested and rested >= 0 and rested < cooldown
end

local waits, tallies = read_waits(), each('HMGET', key.tally, guests)
local reply, newcomers, new_waits, new_cards = { window }, {}, {}, {}
for i, guest in ipairs(guests) do
  local verdict = 'waiting'
  if event[1] ~= 'open' then
    verdict = 'not_open'
  elseif not waits[i] and cooling(tallies[i]) then
    verdict = 'cooldown'
  elseif not waits[i] and fresh then
    waits[i], newcomers[#newcomers + 1] = now .. places[i], guest
    put(new_waits, guest, waits[i])
    put(new_cards, guest, cards[i])
  end
  reply[#reply + 1] = verdict
  put(reply, waits[i] or '', tallies[i] or '')
end

if #newcomers > 0 then
  each('SADD', hall, newcomers)
  redis.call('EXPIRE', hall, ttl)
  redis.call('SADD', key.halls, window)
  each('HSET', key.waiting, new_waits)
  redis.call('EXPIRE', key.waiting, ttl)
  each('HSET', key.cards, new_cards)
end

if fresh and event[1] == 'open' then
  local second = string.sub(now, 1, -4)
  local slot = string.sub(second, -2)
  local earlier = string.match(redis.call('HGET', key.pulse, slot) or '', '^' .. second .. ' (%d+)')
  redis.call('HSET', key.pulse, slot, second .. ' ' .. ((tonumber(earlier) or 0) + #guests))
end
return reply
