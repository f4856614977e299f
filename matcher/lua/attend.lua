-- Notes that the guests have a socket on this node, and says how they stand.
--
-- Returns: for each guest, their wait and their tally

if fresh then
  local others, present = read_other_nodes(), {}
  for i, guest in ipairs(guests) do
    put(present, guest, node .. others[i])
  end
  each('HSET', key.present, present)
end

local waits, tallies, reply = read_waits(), each('HMGET', key.tally, guests), {}
for i = 1, #guests do
  put(reply, waits[i] or '', tallies[i] or '')
end
return reply
