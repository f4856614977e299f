-- Makes matches of some pairs if all their guests are still held, and otherwise
-- changes nothing. Go has prepared every record, which is safe because only the
-- pass that holds a guest changes their history.
--
-- Arguments: channel, notice header, notice lines, journal entry, tickets per
--            match; then lists: guests, their new histories, their new tallies
-- Returns:   the guests who cannot be matched

local channel, header, lines, entry, earned = text(), text(), text(), text(), number()
local guests, histories, tallies = list(), list(), list()
if redis.call('HGET', key.event, 'status') ~= 'open' then
  return guests
end
local gone = {}
for i, held in ipairs(each('SMISMEMBER', key.held, guests)) do
  if held == 0 then
    gone[#gone + 1] = guests[i]
  end
end
if #gone > 0 then
  return gone
end

set_each(key.met, guests, histories)
set_each(key.tally, guests, tallies)
local balances = each('HMGET', key.tickets, guests)
for i = 1, #guests do
  balances[i] = string.format('%d', (balances[i] or 0) + earned)
end
set_each(key.tickets, guests, balances)
each('SREM', key.held, guests)
each('HDEL', key.waiting, guests)
append('matches', entry)
announce(channel, header, balances, lines)
return gone
