-- Moves a chunk of a closed hall into the holding Set.
--
-- Key:       the hall
-- Arguments: its window, the size of a chunk, the number of guests whom the
--            caller knows to be held
-- Returns:   the number of guests still in the hall; and, if the caller then
--            knows just who is held, the guests taken, with spaces between them

local hall, window, chunk, known = extra_key(1), text(), text(), number()
local before, taken = redis.call('SCARD', key.held), redis.call('SPOP', hall, chunk)
local added = #taken > 0 and each('SADD', key.held, taken) or 0

local left = redis.call('SCARD', hall)
if left == 0 then
  redis.call('SREM', key.halls, window)
end
if before ~= known or added ~= #taken then
  return { tostring(left) }
end
return { tostring(left), table.concat(taken, ' ') }
