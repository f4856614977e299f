-- Wraps the effect of an action, which is the function `apply`. An action holds
-- only for the revision on which it was decided. That orders actions across
-- nodes, and makes a repeat do nothing.
--
-- Arguments: those of `apply`, which reads them before this; revision, entry
-- Returns:   'applied' or 'stale'

local revision, entry = text(), text()
if redis.call('HGET', key.event, 'revision') ~= revision or not apply() then
  return 'stale'
end
append('action', entry)
redis.call('HINCRBY', key.event, 'revision', 1)
return 'applied'
