-- Reads what is needed to deliver matches whose notice was lost.
--
-- Arguments: guests
-- Returns:   the event's gifts, then for each guest their record and balance

local guests = list()
local records, balances = each('HMGET', key.records, guests), each('HMGET', key.tickets, guests)
local reply = { redis.call('HGET', key.event, 'gifts') }
for i = 1, #guests do
  put(reply, records[i] or '', balances[i] or '')
end
return reply
