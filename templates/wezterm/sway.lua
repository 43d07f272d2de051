-- Builds commands for the compositor sway, since on Wayland WezTerm cannot ask for a window.
-- sway cannot tell WezTerm's windows apart, so each gets a mark while it has the focus. sway does not show a mark that begins with _.
local wezterm = require("wezterm")

local M = {}

local function command(format, ...)
  return (os.getenv("SWAYSOCK") or "") ~= "" and { "swaymsg", "-q", format:format(...) } or nil
end

---@param window_id integer
---@return string[]|nil
function M.mark(window_id)
  local pid = wezterm.procinfo.pid()
  return command("[con_id=__focused__ pid=%d] mark --add _aw-%d-%d", pid, pid, window_id)
end

---@param window_id integer
---@return string[]|nil
function M.focus(window_id)
  return command('[con_mark="^_aw-%d-%d$"] focus', wezterm.procinfo.pid(), window_id)
end

return M
