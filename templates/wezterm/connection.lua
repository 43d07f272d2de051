-- Tells a connection that has dropped from an agent that has left.
local lists = require("aw.lists")
local records = require("aw.records")

local M = {}

--- What the terminal itself knows of a pane at the moment when a variable is set.
---@class Context
---@field host_names string[]
---@field program? string the name of the program in the foreground
---@field is_alternate? boolean the pane shows its alternate screen
---@field folder? string

local function is_cut_off(record, carrier, context)
  local host = (record.server or record).host
  local is_remote = carrier == "ssh" or host ~= "" and not lists.has(context.host_names, host)
  -- A tmux that detaches may be too late to clear its records, but it always leaves the alternate screen.
  local has_detached = record.server and not context.is_alternate
  return is_remote and not has_detached and record.of_agent and (record.state == "working" or record.state == "waiting")
end

--- Returns the error to show, if there is one, when a shell's prompt clears records that their producer has not.
--- The carrier is the program that had the foreground when they came. While it still does, the prompt is that of the far end.
---@param announced Record[]
---@param carrier string|nil
---@param context Context
---@return Record|nil
function M.lost(announced, carrier, context)
  local lost = lists.filter(announced, function(record)
    return is_cut_off(record, carrier, context)
  end)
  if #lost == 0 or context.program == carrier then
    return nil
  end
  local name = records.display_name(lost[1]) .. (#lost > 1 and " and " .. #lost - 1 .. " more" or "")
  local fields = { name = name, host = lost[1].host, cwd = lost[1].cwd, message = "lost the connection", ended = true, is_lost = true }
  return records.plain("error", fields)
end

return M
