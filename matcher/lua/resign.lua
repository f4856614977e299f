-- Ends a node's lease on the pass, so that another takes over at the next edge.
--
-- Arguments: node
-- Returns:   1 if the node had the lease

local args = require('args')
local key = require('keys')

if redis.call('HGET', key.event, 'pass_node') ~= args.text() then
  return 0
end
return redis.call('HDEL', key.event, 'pass_until')
