-- Notes that the guests have no socket left on this node, and ends the waits of
-- those who have none elsewhere.
--
-- Keys:    the halls that they may be in. A pass ignores a member without a wait.
-- Returns: the number of guests who are gone

if not fresh then
  return 0
end

local others, present, gone = read_other_nodes(), {}, {}
for i, guest in ipairs(guests) do
  if others[i] == '' then
    gone[#gone + 1] = guest
  else
    put(present, guest, others[i])
  end
end
each('HSET', key.present, present)
each('HDEL', key.present, gone)
end_waits_before(math.huge, gone)
each('SREM', extra_key(1), gone)
each('SREM', extra_key(2), gone)
return #gone
