-- Programs that the glue starts, and the desktop. Starting one yields, so format-tab-title must not.
local wezterm = require("wezterm")
local options = require("aw.options")

local M = {}

-- With no time given, a toast stays until it is dismissed, and WezTerm keeps a thread for it.
local TOAST_MS = 30000

---@param argv string[]|nil
function M.spawn(argv)
  if not argv then
    return
  end
  if wezterm.target_triple:find("darwin") then
    -- A program that the Dock starts has none of Homebrew's folders on its PATH.
    local path = "PATH=" .. (os.getenv("PATH") or "/usr/bin:/bin") .. ":/opt/homebrew/bin:/usr/local/bin"
    argv = { "/usr/bin/env", path, table.unpack(argv) }
  end
  local ok, problem = pcall(wezterm.background_child_process, argv)
  if not ok then
    wezterm.log_error("aw: cannot run " .. argv[1] .. ": " .. tostring(problem))
  end
end

---@param title string
---@param body string
function M.toast(title, body)
  local window = wezterm.gui.gui_windows()[1]
  if window then
    -- The desktop may read the body as markup, which a joiner after < prevents.
    window:toast_notification(title, body:gsub("<", "<\u{200c}"), nil, TOAST_MS)
  end
end

---@param notice Notice
function M.send(notice)
  local argv = { table.unpack(options.notices.command) }
  if #argv > 0 then
    M.spawn(table.move({ notice.title, notice.body }, 1, 2, #argv + 1, argv))
  else
    M.toast(notice.title, notice.body)
  end
  if options.notices.sound then
    M.spawn({ "sh", "-c", options.scripts.sound })
  end
end

local holder

--- The holder waits on a pipe, so it ends with WezTerm, even with one that is killed.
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
