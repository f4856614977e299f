-- Comes before take, commit and release: the steps of a pass.
--
-- Arguments: the pass's token, the new end of its lease

local token, lease_end = text(), text()
if redis.call('HGET', key.event, 'pass') ~= token then
  return redis.error_reply('OVERTAKEN a newer pass has begun')
end
redis.call('HSET', key.event, 'pass_until', lease_end)

-- Tells all nodes how waits have ended. endings.go has the format.
local function announce(channel, header, balances, lines)
  local n, gifts = redis.call('HINCRBY', key.event, 'notices', 1), redis.call('HGET', key.event, 'gifts')
  redis.call('PUBLISH', channel, header .. '\t' .. n .. '\t' .. gifts .. '\n' .. table.concat(balances, ' ') .. '\n' .. lines)
end
