-- Lets go of guests who found no partner. Those with a notice line have waited
-- long enough and get no_match. The others go into the open hall. A call without
-- guests finishes the pass.
--
-- Key:       the open hall
-- Arguments: channel, notice header, the hall's window, its TTL in seconds,
--            guests, their records without a wait, their notice lines
-- Returns:   the number of waits ended

local channel, header, window, ttl = text(), text(), text(), text()
local guests, records, lines = list(), list(), list()
if repeated then
  return 0
end
if #guests == 0 then
  redis.call('HDEL', key.event, 'pass', 'pass_until', 'held')
  redis.call('UNLINK', key.held, key.left)
  return 0
end

local left, requeued, ended, ended_records, news = are_in(key.left, guests), {}, {}, {}, {}
for i, guest in ipairs(guests) do
  -- One who has left may be back with a new wait. If not, the next pass ignores them.
  if left[i] == 1 or lines[i] == '' then
    requeued[#requeued + 1] = guest
  else
    local n = #ended + 1
    ended[n], ended_records[n], news[n] = guest, records[i], lines[i]
  end
end

redis.call('HINCRBY', key.event, 'held', -#guests)
if #requeued > 0 then
  each('SADD', extra_key(1), requeued)
  redis.call('EXPIRE', extra_key(1), ttl)
  redis.call('EXPIRE', key.places, ttl)
  redis.call('SADD', key.halls, window)
end
if #ended > 0 then
  end_waits(ended, ended_records, channel, header, {}, table.concat(news))
end
return #ended
