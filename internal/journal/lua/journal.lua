-- Writes to the event's journal.

local args = require('args')
local key = require('keys')
local numbers = require('numbers')

local journal = {}

-- Appends an entry. Each entry names the one before it, so that a gap or a fork shows
-- when the entries are moved into the ledger. Returns its id, and that of the one before.
function journal.append(kind, body)
  local previous = redis.call('HGET', key.event, 'head')
  local id = redis.call('XADD', key.journal, '*', 'marker', args.marker, 'previous', previous, kind, body)
  redis.call('HSET', key.event, 'head', id)
  return id, previous
end

-- Applies actions, and appends each. `apply` reads one action's arguments and makes its
-- changes in Redis, or returns false and makes none. Actions hold only for the revision on
-- which they were decided. That orders them across nodes, and makes a repeat do nothing.
--
-- Arguments: revision, the number of actions; for each, those of `apply` and its entry
-- Returns:   'applied' or 'stale'
function journal.act(apply)
  local revision, count = args.number(), args.number()
  if numbers.integer(redis.call('HGET', key.event, 'revision')) ~= revision then
    return 'stale'
  end
  for _ = 1, count do
    if not apply() then
      return 'stale'
    end
    journal.append('action', args.text())
    redis.call('HINCRBY', key.event, 'revision', 1)
  end
  return 'applied'
end

return journal
