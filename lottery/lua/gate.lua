-- Decides the draws of distinct guests. A draw is identified by its guest and n, so a
-- repeat changes nothing, and no lock is needed.
--
-- Arguments: the round that Go rolled for, now, the attempts' lines for the
--            journal; then lists: that round's scopes; guests, their n, the tickets for
--            all that were given before they joined, the prize rolled, and the position
--            of its scope if that is not the first
-- Returns:   a word for each draw: 'drawn', 'repeat', 'stale_round' or a refusal; and
--            if any is drawn, the journal entry's id, the id before it, and its body

local args = require('args')
local bulk = require('bulk')
local journal = require('journal')
local key = require('keys')
local numbers = require('numbers')
local scopes = require('scopes')

local rolled_for, now, lines = args.text(), args.text(), args.text()
local round_scopes, guests, draw_numbers = args.list(), args.list(), args.list()
local for_all_before, rolls, rolled_scopes = args.sparse(), args.sparse(), args.sparse()

local event = redis.call('HMGET', key.event, 'status', 'round', 'mode', 'max_draws', 'gifts', 'secret')
local status, round, mode = event[1], event[2], event[3]
local guests_draw = round ~= '' and mode ~= 'stage' -- Only the host draws on stage.
local max_draws, for_all = numbers.integer(event[4]), numbers.integer(event[5])
local draws, tries = bulk.call('HMGET', key.draws, guests), bulk.call('HMGET', key.tries, guests)
local balances = bulk.call('HMGET', key.tickets, guests)
local has_used, banned = scopes.reader(guests), bulk.are_in(key.banned, guests)
if round == '' then
  round_scopes = { '' }
end

-- Until the room has seen the stage's winners, they must get the same answer as everyone else.
local secret = event[6] == 'any'
for _, scope in ipairs(round_scopes) do
  secret = secret or event[6] == '=' .. scope
end

-- A prize without a field has no stock. `left` is what can still be drawn.
local stock, left, fields = {}, 0, redis.call('HGETALL', key.stock)
for i = 1, #fields, 2 do
  stock[fields[i]] = numbers.integer(fields[i + 1])
  left = left + stock[fields[i]]
end
if mode == 'pool' then
  left = redis.call('SCARD', key.pool)
end

local function has_used_all(i)
  for j = 1, #round_scopes do
    if not has_used(i, round_scopes[j]) then return false end
  end
  return true
end

local counter = numbers.counters()
local function judge(i)
  local n, drawn = counter[draw_numbers[i]], counter[draws[i]]
  if n >= 1 and n <= drawn then return 'repeat' end
  if banned[i] == 1 then return 'unauthorized' end
  if status ~= 'open' then return 'not_open' end
  if round ~= '' and round ~= rolled_for then return 'stale_round' end
  if secret then return guests_draw and 'unavailable' or 'no_round' end
  if has_used_all(i) then return 'already_won' end
  if not guests_draw then return 'no_round' end
  if left <= 0 then return 'sold_out' end
  if max_draws > 0 and counter[tries[i]] >= max_draws then return 'draw_limit' end
  if counter[balances[i]] + for_all - (for_all_before[i] or 0) < 1 then return 'no_ticket' end
  if n ~= drawn + 1 then return 'bad_draw_number' end
end

-- Takes a unit if there is one, and returns the outcome as the journal has it.
local winners, taken = {}, {}
local function take(i, prize)
  if not prize or (stock[prize] or 0) < 1 then
    return '-'
  end
  local scope = round_scopes[tonumber(rolled_scopes[i] or 1)]
  if has_used(i, scope) then
    return '='
  end
  stock[prize], taken[prize], winners[#winners + 1] = stock[prize] - 1, true, guests[i] .. scope
  return '+' .. prize
end

local verdicts, outcomes, admitted = {}, {}, {}
for i = 1, #guests do
  verdicts[i], outcomes[i] = judge(i), ''
  if not verdicts[i] then
    verdicts[i], admitted[#admitted + 1] = 'drawn', i
    local wins_before = #winners
    outcomes[i] = take(i, rolls[i])
    if mode == 'pool' or #winners > wins_before then
      left = left - 1
    end
  end
end
if #admitted == 0 then
  return { table.concat(verdicts, ' ') }
end

local function of_admitted(all)
  if #admitted == #guests then
    return all
  end
  local some = {}
  for j = 1, #admitted do
    some[j] = all[admitted[j]]
  end
  return some
end
local new_tries, new_balances = bulk.add(of_admitted(tries), 1), bulk.add(of_admitted(balances), -1)

-- A token is a label, a colon and its prize. A pool has one scope, so no token is wasted.
if mode == 'pool' then
  for j, token in ipairs(redis.call('SPOP', key.pool, #admitted)) do
    outcomes[admitted[j]] = take(admitted[j], string.match(token, ':(.*)'))
  end
end

local drawers, new_stock = of_admitted(guests), {}
for prize in pairs(taken) do
  bulk.put(new_stock, prize, stock[prize])
end
bulk.set(key.draws, drawers, of_admitted(draw_numbers))
bulk.set(key.tries, drawers, new_tries)
bulk.set(key.tickets, drawers, new_balances)
bulk.call('HSET', key.stock, new_stock)
scopes.use(winners)
local body = now .. '\t' .. round .. '\n' .. table.concat(outcomes, '\t') .. lines
local id, previous = journal.append('draws', body)
return { table.concat(verdicts, ' '), id, previous, body }
