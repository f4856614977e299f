-- Pops a chunk of a hall, and holds it until a pass is finished. Chunks
-- that an earlier pass or an earlier call has popped are returned first.
--
-- Key:       the hall
-- Arguments: those of pass.read_step;
--            its window, the size of a chunk, the number of this chunk in the pass
-- Returns:   a number that is 0 only if there is no more to take; the guests, with
--            spaces between them; and their records, one to a line

local args = require('args')
local bulk = require('bulk')
local key = require('keys')
local pass = require('pass')

local step, overtaken = pass.read_step()
if not step then
  return overtaken
end
local hall, window, size, number = key.extra(1), args.text(), args.text(), args.number()
local guests, chunk = {}, redis.call('LINDEX', key.held, number - 1)
if chunk then
  for guest in string.gmatch(chunk, '%S+') do
    guests[#guests + 1] = guest
  end
else
  guests = redis.call('SPOP', hall, size)
  chunk = table.concat(guests, ' ')
  redis.call('RPUSH', key.held, chunk)
  redis.call('HINCRBY', key.event, 'held', #guests)
end

local in_hall = redis.call('SCARD', hall)
if in_hall == 0 then
  redis.call('SREM', key.halls, window)
end
local records = bulk.call('HMGET', key.records, guests)
for i = 1, #guests do
  records[i] = records[i] or ''
end
return { tostring(in_hall + redis.call('LLEN', key.held) - number), chunk, table.concat(records, '\n') }
