-- Builds commands for a tmux on this machine. Their arguments came in a variable, so the form of each is checked.
local lists = require("aw.lists")

local M = {}

local function command(record, host_names, ...)
  local server = record.server
  if server and lists.has(host_names, server.host) and server.socket:find("^/") and record.inner:find("^%%[0-9]+$") then
    return { "tmux", "-S", server.socket, ... }
  end
  return nil
end

---@param record Record
---@param host_names string[]
---@return string[]|nil
function M.enter(record, host_names)
  local client = record.server and record.server.client:match("^/dev/[A-Za-z0-9/]+$")
  return client and command(record, host_names, "switch-client", "-c", client, "-t", record.inner)
end

--- Keeps tmux's own status line in step with what has been seen here.
---@param record Record
---@param event string
---@param host_names string[]
---@return string[]|nil
function M.tell(record, event, host_names)
  if event ~= "seen" and event ~= "unread" or not record.episode:find("^[A-Za-z0-9][A-Za-z0-9_.:-]*$") then
    return nil
  end
  local hook = ("#{q:@aw_program} tmux-hook %s %s %s >/dev/null 2>&1 || true"):format(event, record.inner, record.episode)
  return command(record, host_names, "run-shell", "-b", hook)
end

return M
