-- One draw of recipe (c).
--
-- Keys:      tickets, the number of units given, the queue
-- Arguments: guest, 1 if the roll was a win, stock
-- Returns:   'win' or 'miss'

local guest, lucky, stock = ARGV[1], ARGV[2] == '1', tonumber(ARGV[3])
if redis.call('HINCRBY', KEYS[1], guest, -1) < 0 then
  return redis.error_reply('the guest has no ticket')
end

local outcome = 'miss'
if lucky and (tonumber(redis.call('GET', KEYS[2])) or 0) < stock then
  redis.call('INCR', KEYS[2])
  outcome = 'win'
end
redis.call('RPUSH', KEYS[3], guest .. ' ' .. outcome)
return outcome
