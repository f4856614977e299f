-- Notes that the guests have a socket on this node, and says how they stand.
--
-- Returns: a line for each guest, with their status

if fresh then
  local nodes = read_other_nodes()
  for i = 1, #guests do
    nodes[i] = node .. nodes[i]
  end
  set_each(key.present, guests, nodes)
end

local statuses = end_waits_before(oldest, guests)
for i = 1, #guests do
  statuses[i] = status_of(statuses[i])
end
return table.concat(statuses, '\n')
