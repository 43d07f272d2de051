-- The private folder for files that hold screen text, which must not outlive the boot.
local wezterm = require("wezterm")
local options = require("aw.options")

local M = {}

local stem -- It is false if the folder cannot be had.

--- Lua itself can make neither a folder nor a private file, so a script does it.
function M.prepare()
  local script <close> = not wezterm.target_triple:find("windows") and io.popen(options.scripts.runtime) or nil
  local folder = script and script:read("a") or ""
  stem = folder ~= "" and ("%s/wezterm-%d."):format(folder, wezterm.procinfo.pid())
end

--- Returns the path of one of this WezTerm's files, or nil if there is no private folder.
---@param ending string
---@return string|nil
function M.path(ending)
  if stem == nil then
    M.prepare()
  end
  return stem and stem .. ending or nil
end

return M
