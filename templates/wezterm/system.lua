-- Starts programs, and shows notifications on the desktop. Starting a program yields, so format-tab-title must not do it.
local wezterm = require("wezterm")
local mux = require("aw.mux")
local options = require("aw.options")

local M = {}

local IS_MAC = wezterm.target_triple:find("darwin")
-- On Linux a toast with no time stays until it is dismissed, and WezTerm keeps a thread for it.
-- On a Mac a time would remove it from the Notification Centre too.
local TOAST_MS = not IS_MAC and 30000 or nil

---@param argv string[]|nil
function M.spawn(argv)
  if not argv then
    return
  end
  if IS_MAC then
    -- A program that the Dock starts has none of Homebrew's folders on its PATH.
    local path = "PATH=" .. (os.getenv("PATH") or "/usr/bin:/bin") .. ":/opt/homebrew/bin:/usr/local/bin"
    argv = { "/usr/bin/env", path, table.unpack(argv) }
  end
  local ok, problem = pcall(wezterm.background_child_process, argv)
  if not ok then
    wezterm.log_error("aw: cannot run " .. argv[1] .. ": " .. tostring(problem))
  end
end

---@param notification {title: string, body: string}
function M.show_on_desktop(notification)
  local window = wezterm.gui.gui_windows()[1]
  if IS_MAC and select(2, mux.looked_at()) then
    -- macOS shows no banner for the program that is in front.
    M.spawn({ "osascript", "-e", options.scripts.banner, notification.title, notification.body })
  elseif window then
    -- The desktop may read the body as markup, which an invisible character after < prevents.
    window:toast_notification(notification.title, notification.body:gsub("<", "<\u{200c}"), nil, TOAST_MS)
  end
end

---@param notification Notification
function M.send(notification)
  local argv = { table.unpack(options.notices.command) }
  if #argv > 0 then
    M.spawn(table.move({ notification.title, notification.body }, 1, 2, #argv + 1, argv))
  else
    M.show_on_desktop(notification)
  end
  if options.notices.sound then
    M.spawn({ "sh", "-c", options.scripts.sound })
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
