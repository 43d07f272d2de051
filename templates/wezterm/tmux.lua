-- Commands for a local tmux. What they name came in a variable, so each value's form is checked.
local M = {}

local function command(record, local_host, ...)
  local server = record.server
  if server and server.host == local_host and server.socket:find("^/") and record.inner:find("^%%[0-9]+$") then
    return { "tmux", "-S", server.socket, ... }
  end
  return nil
end

---@param record Record
---@param local_host string
---@return string[]|nil
function M.enter(record, local_host)
  local client = record.server and record.server.client:match("^/dev/[A-Za-z0-9/]+$")
  return client and command(record, local_host, "switch-client", "-c", client, "-t", record.inner)
end

--- Keeps tmux's own status line in step with what has been seen here.
---@param record Record
---@param event string
---@param local_host string
---@return string[]|nil
function M.tell(record, event, local_host)
  if event ~= "seen" and event ~= "unread" or not record.episode:find("^[A-Za-z0-9][A-Za-z0-9_.:-]*$") then
    return nil
  end
  local note = record.episode .. " " .. event
  return command(record, local_host, "set-option", "-p", "-t", record.inner, "@aw_note", note,
    ";", "run-shell", "-C", "#{@aw_sync}")
end

return M
