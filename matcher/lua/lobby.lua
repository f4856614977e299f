-- Comes before shake, attend and leave, which a node sends one after another.
-- Each call has a higher number than the last, so `fresh` is false for a repeat
-- or a straggler. Without that, a re-sent shake would queue a guest who has
-- been matched in the meantime.
--
-- Arguments: node, batch number, now, the node's number of guests,
--            the start of the oldest wait that can still be in a hall, guests

local node, batch, now, online, oldest, guests = text(), text(), text(), text(), number(), list()

local last = redis.call('HGET', key.nodes, node)
local fresh = not last or leading_number(last) < tonumber(batch)
if fresh then
  redis.call('HSET', key.nodes, node, batch .. ' ' .. now .. ' ' .. online)
end

-- A lapse in the future comes from a clock that has been set back.
local lapsed = tonumber(redis.call('HGET', key.event, 'lapsed') or 0)
if lapsed < tonumber(now) then
  oldest = math.max(oldest, lapsed)
end

-- Ends those waits of some guests that began before a time, and notes that for the
-- pass under way, which may have read them already. Returns the guests' records,
-- which record.go describes, and for each whether they still wait.
local function end_waits_before(time, some)
  local records, waiting, ended, changed = each('HMGET', key.records, some), {}, {}, {}
  for i = 1, #some do
    local since = records[i] and leading_number(records[i]) or 0
    waiting[i] = since >= time
    if since > 0 and not waiting[i] then
      records[i] = string.gsub(records[i], '^%d+', '0')
      ended[#ended + 1], changed[#changed + 1] = some[i], records[i]
    end
  end
  set_each(key.records, ended, changed)
  each('HDEL', key.places, ended)
  if #ended > 0 and redis.call('HEXISTS', key.event, 'pass') == 1 then
    each('SADD', key.left, ended)
  end
  return records, waiting
end

-- The start of a record, which is all that a node needs to know.
local function status_of(record)
  return record and string.match(record, '^%d+ %d+') or '0 0'
end

-- For each guest, the other living nodes that hold a socket of theirs, as text
-- with a space before each. Nodes that have long been silent are forgotten.
local function read_other_nodes()
  local alive, nodes = {}, redis.call('HGETALL', key.nodes)
  for i = 1, #nodes, 2 do
    local silence = tonumber(now) - tonumber(string.match(nodes[i + 1], ' (%d+)'))
    alive[nodes[i]] = silence < 5000
    if silence > 600000 then
      redis.call('HDEL', key.nodes, nodes[i])
    end
  end
  local others = each('HMGET', key.present, guests)
  for i = 1, #guests do
    local listed = others[i] or ''
    others[i] = ''
    for other in string.gmatch(listed, '%S+') do
      if other ~= node and alive[other] then
        others[i] = others[i] .. ' ' .. other
      end
    end
  end
  return others
end
