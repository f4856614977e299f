-- Makes matches of some pairs if all their guests are still waiting, and otherwise
-- changes nothing. Go has prepared every record, which is safe because only a pass
-- changes the record of a guest who goes on waiting.
--
-- Arguments: channel, notice header, notice lines, journal entry, tickets per
--            match; then lists: guests, their new records, and the names and
--            contents of the pages of history that have filled up
-- Returns:   the guests who cannot be matched, with spaces between them

if repeated then
  return redis.call('HGET', key.event, 'refused') or ''
end

local channel, header, lines, entry, earned = text(), text(), text(), text(), number()
local guests, records, pages = list(), list(), list()
local refused = {}
for i, left in ipairs(are_in(key.left, guests)) do
  if left == 1 then
    refused[#refused + 1] = guests[i]
  end
end
refused = table.concat(redis.call('HGET', key.event, 'status') == 'open' and refused or guests, ' ')
redis.call('HSET', key.event, 'refused', refused)
if refused ~= '' then
  return refused
end

local balances = add_to_each(key.tickets, guests, each('HMGET', key.tickets, guests), earned)
each('HSET', key.pages, pages)
redis.call('HINCRBY', key.event, 'held', -#guests)
append('matches', entry)
end_waits(guests, records, channel, header, balances, lines)
return ''
