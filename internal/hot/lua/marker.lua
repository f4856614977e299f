-- A replica that was promoted too early has the right marker and old data. It
-- shows in a journal that ends before an entry which the caller knows of.
do
  local event = redis.call('HMGET', key.event, 'marker', 'head')
  if event[1] ~= marker or leading_number(event[2] or '0') < leading_number(known_entry) then
    return redis.error_reply('NOMARKER the event must be rebuilt')
  end
end
