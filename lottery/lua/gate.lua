-- Decides the draws of distinct guests. A draw is named by its guest and n, so a
-- repeat changes nothing, and no lock is needed.
--
-- Arguments: the round that Go rolled for, now; then lists: guests, their n,
--            groups, gifts before they joined, and the prize rolled ('' for none)
-- Returns:   for each draw 'drawn' (now or before), 'stale_round' or a refusal

local rolled_for, now = text(), text()
local guests, numbers, groups, gifts_before, rolls = list(), list(), list(), list(), list()

local event = redis.call('HMGET', key.event, 'status', 'round', 'mode', 'max_draws', 'gifts')
local status, round, mode, max_draws, gifts = event[1], event[2], event[3], tonumber(event[4]), tonumber(event[5])
local draws, tries = each('HMGET', key.draws, guests), each('HMGET', key.tries, guests)
local balances = each('HMGET', key.tickets, guests)
local won, banned = each('SMISMEMBER', key.winners, guests), each('SMISMEMBER', key.banned, guests)

-- A prize without a field has no stock. `left` is what can still be drawn.
local stock, left, fields = {}, 0, redis.call('HGETALL', key.stock)
for i = 1, #fields, 2 do
  stock[fields[i]] = tonumber(fields[i + 1])
  left = left + stock[fields[i]]
end
if mode == 'pool' then
  left = redis.call('SCARD', key.pool)
end

local function judge(i)
  local n, drawn = tonumber(numbers[i]), tonumber(draws[i]) or 0
  if n >= 1 and n <= drawn then return 'drawn' end
  if banned[i] == 1 then return 'unauthorized' end
  if status ~= 'open' then return 'not_open' end
  if won[i] == 1 then return 'already_won' end
  if round == '' or mode == 'stage' then return 'no_round' end
  if round ~= rolled_for then return 'stale_round' end
  if left <= 0 then return 'sold_out' end
  if max_draws > 0 and (tonumber(tries[i]) or 0) >= max_draws then return 'draw_limit' end
  if (tonumber(balances[i]) or 0) + gifts - tonumber(gifts_before[i]) < 1 then return 'no_ticket' end
  if n ~= drawn + 1 then return 'bad_draw_number' end
end

-- Takes a unit and returns the prize, or '' for a miss.
local taken = {}
local function take(prize)
  if (stock[prize] or 0) < 1 then
    return ''
  end
  stock[prize], taken[prize] = stock[prize] - 1, true
  return prize
end

local verdicts, admitted, prizes = {}, {}, {}
for i = 1, #guests do
  verdicts[i] = judge(i)
  if not verdicts[i] then
    verdicts[i], admitted[#admitted + 1] = 'drawn', i
    prizes[i] = mode == 'pool' and '' or take(rolls[i])
    if mode == 'pool' or prizes[i] ~= '' then
      left = left - 1
    end
  end
end
if #admitted == 0 then
  return verdicts
end

-- A token is a label, a colon and its prize. Go has shuffled the draws, because
-- SPOP may return several tokens in their order of storage.
if mode == 'pool' then
  for j, token in ipairs(redis.call('SPOP', key.pool, #admitted)) do
    prizes[admitted[j]] = take(string.match(token, ':(.*)'))
  end
end

local new_draws, new_tries, new_balances, new_stock, winners, lines = {}, {}, {}, {}, {}, {}
for j, i in ipairs(admitted) do
  local guest = guests[i]
  put(new_draws, guest, numbers[i])
  put(new_tries, guest, (tonumber(tries[i]) or 0) + 1)
  put(new_balances, guest, (tonumber(balances[i]) or 0) - 1)
  if prizes[i] ~= '' then
    winners[#winners + 1] = guest
  end
  lines[j] = round .. '\t' .. now .. '\t' .. guest .. '\t' .. numbers[i] .. '\t' .. groups[i] .. '\t' .. prizes[i]
end
for prize in pairs(taken) do
  put(new_stock, prize, stock[prize])
end
each('HSET', key.draws, new_draws)
each('HSET', key.tries, new_tries)
each('HSET', key.tickets, new_balances)
each('HSET', key.stock, new_stock)
each('SADD', key.winners, winners)
append('draws', table.concat(lines, '\n'))
return verdicts
