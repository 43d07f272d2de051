-- Builds commands for a tmux on this machine. Their arguments came in a variable, so the form of each is checked.
local lists = require("aw.lists")

local M = {}

local PANE_FORM, CLIENT_FORM, EPISODE_FORM = "^%%[0-9]+$", "^/dev/[A-Za-z0-9/]+$", "^[A-Za-z0-9][A-Za-z0-9_.:-]*$"

-- Lua cannot open a socket. Giving a file its own name changes nothing, and fails if there is no such file.
local function exists(path)
  return os.rename(path, path)
end

-- Returns no command for a tmux on another machine.
local function command(server, host_names, ...)
  if server and lists.has(host_names, server.host) and server.socket:find("^/") and exists(server.socket) then
    return { "tmux", "-S", server.socket, ... }
  end
  return nil
end

local function hook(server, host_names, ...)
  local line = "#{q:@aw_program} tmux-hook " .. table.concat({ ... }, " ") .. " >/dev/null 2>&1 || true"
  return command(server, host_names, "run-shell", "-b", line)
end

---@param record Record
---@param host_names string[]
---@return string[]|nil
function M.enter(record, host_names)
  local client = record.server and record.inner:find(PANE_FORM) and record.server.client:match(CLIENT_FORM)
  return client and command(record.server, host_names, "switch-client", "-c", client, "-t", record.inner)
end

---@param record Record
---@param event string
---@param host_names string[]
---@return string[]|nil
function M.tell(record, event, host_names)
  local is_plain = record.inner:find(PANE_FORM) and record.episode:find(EPISODE_FORM)
  return is_plain and hook(record.server, host_names, event, record.inner, record.episode)
end

---@param server Server
---@param host_names string[]
---@return string[]|nil
function M.hello(server, host_names)
  return server.client:find(CLIENT_FORM) and hook(server, host_names, "hello", server.client)
end

return M
