-- Lets go of held guests who found no partner. Those with a notice line have
-- waited long enough and get no_match. The others go into the open hall.
--
-- Key:       the open hall
-- Arguments: channel, notice header, the hall's window, its TTL in seconds,
--            guests, their notice lines
-- Returns:   the number of waits ended

local channel, header, window, ttl, guests, notices = text(), text(), text(), text(), list(), list()

local held, waits = each('SMISMEMBER', key.held, guests), each('HMGET', key.waiting, guests)
local requeued, ended, news = {}, {}, {}
for i, guest in ipairs(guests) do
  if held[i] == 1 and waits[i] then
    if notices[i] == '' then
      requeued[#requeued + 1] = guest
    else
      ended[#ended + 1], news[#news + 1] = guest, notices[i]
    end
  end
end

if #requeued > 0 then
  each('SADD', extra_key(1), requeued)
  redis.call('EXPIRE', extra_key(1), ttl)
  redis.call('EXPIRE', key.waiting, ttl)
  redis.call('SADD', key.halls, window)
end
each('HDEL', key.waiting, ended)
each('SREM', key.held, guests)
if #ended > 0 then
  announce(channel, header, {}, table.concat(news))
end
return #ended
