-- Reads the entries after the ledger's cursor, and deletes those before it.
--
-- Arguments: cursor, the most entries to read
-- Returns:   'marked', 'unmarked' or, for another database's marker, 'foreign';
--            the head, then for each entry of this epoch: id, id of the entry
--            before it, kind, body

local cursor, limit = text(), text()
local event = redis.call('HMGET', key.event, 'marker', 'head')
local marked = event[1] == marker
local foreign = event[1] and string.match(event[1], '^%d+') ~= string.match(marker, '^%d+')
local reply = { marked and 'marked' or foreign and 'foreign' or 'unmarked', event[2] or '' }

for _, entry in ipairs(redis.call('XRANGE', key.journal, '(' .. cursor, '+', 'COUNT', limit)) do
  local fields = entry[2]
  if fields[2] ~= marker then
    break
  end
  put(reply, entry[1], fields[4])
  put(reply, fields[5], fields[6])
end

-- A cursor from another epoch says nothing about this Stream.
if marked then
  redis.call('XTRIM', key.journal, 'MINID', cursor)
end
return reply
