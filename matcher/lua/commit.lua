-- Makes matches of the pairs whose guests are both still held. A guest whose
-- partner has left stays held, and takes part in the next pass.
--
-- Arguments: channel, notice header, tickets per match, a journal line for each
--            pair; then lists with two items a pair: guests, meetings, tallies,
--            notice lines
-- Returns:   the number of matches made

local channel, header, earned, entries = text(), text(), number(), list()
local guests, meetings, tallies, notices = list(), list(), list(), list()
if redis.call('HGET', key.event, 'status') ~= 'open' then
  return 0
end

local held = each('SMISMEMBER', key.held, guests)
local matched, positions, lines = {}, {}, {}
for i = 1, #guests, 2 do
  if held[i] == 1 and held[i + 1] == 1 then
    put(matched, guests[i], guests[i + 1])
    put(positions, i, i + 1)
    lines[#lines + 1] = entries[(i + 1) / 2]
  end
end
if #lines == 0 then
  return 0
end

local histories, balances = each('HMGET', key.met, matched), add(key.tickets, matched, earned)
local new_histories, new_tallies, news = {}, {}, {}
for j, i in ipairs(positions) do
  put(new_histories, guests[i], (histories[j] or '') .. meetings[i])
  put(new_tallies, guests[i], tallies[i])
  news[j] = balances[j] .. '\t' .. notices[i]
end
each('HSET', key.met, new_histories)
each('HSET', key.tally, new_tallies)
each('SREM', key.held, matched)
each('HDEL', key.waiting, matched)
append('matches', table.concat(lines, '\n'))
announce(channel, header, news)
return #lines
