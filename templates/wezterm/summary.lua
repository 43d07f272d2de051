-- Counts the agents of the whole terminal by their state.
local marks = require("aw.marks")
local options = require("aw.options")

local M = {}

--- Two clients of one tmux session bring the same episodes, which count once.
---@param listed Record[]
---@return string
function M.of(listed)
  local counted, counts, parts = {}, {}, {}
  for _, record in ipairs(listed) do
    local key = marks.key(record)
    counts[record.shown] = (counts[record.shown] or 0) + (counted[key] and 0 or 1)
    counted[key] = true
  end
  for _, state in ipairs({ "waiting", "error", "done", "limited", "working" }) do
    parts[#parts + 1] = (counts[state] or 0) > 0 and options.looks[state].frames[1] .. counts[state] or nil
  end
  return table.concat(parts, " ")
end

return M
