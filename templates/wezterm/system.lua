-- Starts programs. That yields, so format-tab-title must not do it.
local wezterm = require("wezterm")
local options = require("aw.options")

local M = { IS_MAC = wezterm.target_triple:find("darwin") ~= nil }

---@param argv string[]|nil
function M.spawn(argv)
  if not argv then
    return
  end
  if M.IS_MAC then
    -- A program that the Dock starts has none of Homebrew's folders on its PATH.
    local path = "PATH=" .. (os.getenv("PATH") or "/usr/bin:/bin") .. ":/opt/homebrew/bin:/usr/local/bin"
    argv = { "/usr/bin/env", path, table.unpack(argv) }
  end
  local ok, problem = pcall(wezterm.background_child_process, argv)
  if not ok then
    wezterm.log_error("aw: cannot run " .. argv[1] .. ": " .. tostring(problem))
  end
end

local holder

--- The program that keeps the machine awake waits on a pipe, so it ends with WezTerm even if WezTerm is killed.
---@param wanted boolean
function M.keep_awake(wanted)
  if wanted and not holder then
    holder = io.popen(options.scripts.awake, "w")
  elseif not wanted and holder then
    -- Other children may have inherited the pipe, so closing it is not enough.
    holder:write("\n")
    holder:close()
    holder = nil
  end
end

return M
