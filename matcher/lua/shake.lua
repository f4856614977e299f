-- Starts a wait for each of the guests who has none.
--
-- Keys:      the hall of this window, and of the next
-- Arguments: window, TTL in seconds, cooldown in ms, cards, places
-- Returns:   the window that the shakes landed in; the event's status; and a line
--            for each guest, with their status and any ms left of their cooldown

local window, ttl, cooldown, cards, places = number(), text(), number(), list(), sparse()
local event = redis.call('HMGET', key.event, 'status', 'taken')
local admitting = fresh and event[1] == 'open'

-- A pass may have emptied this window while the call was on its way.
local hall = extra_key(1)
if window <= (tonumber(event[2]) or 0) then
  window, hall = window + 1, extra_key(2)
end
window = string.format('%d', window)

local function rest_left(record)
  local rested = tonumber(now) - tonumber(string.match(record, '^%d+ %d+ (%d+)'))
  return rested >= 0 and rested < cooldown and cooldown - rested
end

local records, waiting = end_waits_before(oldest, guests)
local lines, newcomers, new_records, new_places, new_numbers = {}, {}, {}, {}, {}
local first_status, first_record = now .. ' 0', now .. ' 0 0\t'

local function begin_wait(i)
  local guest, record, n = guests[i], records[i], #newcomers + 1
  newcomers[n] = guest
  if places[i] then
    put(new_places, guest, places[i])
  end
  if not record then
    put(new_numbers, string.match(cards[i], '^%d+'), guest)
    new_records[n] = first_record .. cards[i]
    return first_status
  end
  -- What lies between the 0 of no wait and the old card is kept.
  new_records[n] = now .. string.sub(record, 2, (string.find(record, '\t', 1, true))) .. cards[i]
  return status_of(new_records[n])
end

for i = 1, #guests do
  local rest = cooldown > 0 and records[i] and not waiting[i] and rest_left(records[i])
  if rest then
    lines[i] = status_of(records[i]) .. ' ' .. rest
  elseif admitting and not waiting[i] then
    lines[i] = begin_wait(i)
  else
    lines[i] = status_of(records[i])
  end
end

if #newcomers > 0 then
  each('SADD', hall, newcomers)
  redis.call('EXPIRE', hall, ttl)
  redis.call('SADD', key.halls, window)
  set_each(key.records, newcomers, new_records)
  each('HSET', key.numbers, new_numbers)
end
if #new_places > 0 then
  each('HSET', key.places, new_places)
  redis.call('EXPIRE', key.places, ttl)
end

if admitting then
  local second = string.sub(now, 1, -4)
  local slot = string.sub(second, -2)
  local earlier = string.match(redis.call('HGET', key.pulse, slot) or '', '^' .. second .. ' (%d+)')
  redis.call('HSET', key.pulse, slot, second .. ' ' .. ((tonumber(earlier) or 0) + #guests))
end
return { window, event[1], table.concat(lines, '\n') }
