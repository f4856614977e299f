-- Moves a chunk of a closed hall into the holding Set.
--
-- Key:       the hall
-- Arguments: its window, the size of a chunk
-- Returns:   the number of guests still in the hall

local hall, window, chunk = extra_key(1), text(), text()
each('SADD', key.held, redis.call('SPOP', hall, chunk))

local left = redis.call('SCARD', hall)
if left == 0 then
  redis.call('SREM', key.halls, window)
end
return left
