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

-- The guests' waits. If no node ran a pass for so long that a hall expired, its
-- guests are no longer waiting.
local function read_waits()
  local waits, lapsed = each('HMGET', key.waiting, guests), {}
  for i, guest in ipairs(guests) do
    if waits[i] and leading_number(waits[i]) < oldest then
      waits[i], lapsed[#lapsed + 1] = false, guest
    end
  end
  each('HDEL', key.waiting, lapsed)
  each('SREM', key.held, lapsed)
  return waits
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
