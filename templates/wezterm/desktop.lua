-- Puts banners on the desktop, takes them off, and hears of a click on one.
local wezterm = require("wezterm")
local journal = require("aw.journal")
local mux = require("aw.mux")
local options = require("aw.options")
local system = require("aw.system")

local M = {}

-- WezTerm's own toasts are always critical there, and can be neither closed nor clicked, so a script goes first.
local USES_SCRIPT = not system.IS_MAC and not wezterm.target_triple:find("windows")
-- On Linux a toast with no time stays until it is dismissed, and WezTerm keeps a thread for it.
-- On a Mac a time would remove it from the Notification Centre too.
local TOAST_MS = not system.IS_MAC and 30000 or nil
-- A banner can outlive the config that showed it, so a click reaches the present one through wezterm.GLOBAL and an event.
local CLICKED, CLICK_EVENT = "aw_clicked", "aw-clicked"

local function script(verb, id, ...)
  local file = ("%s/banners/%s-%d"):format(journal.state_folder(), id, wezterm.procinfo.pid())
  return { "sh", "-c", options.scripts.desktop, "sh", verb, file, ... }
end

local function toast(title, body)
  local window = wezterm.gui.gui_windows()[1]
  if window then
    window:toast_notification(title, body, nil, TOAST_MS)
  end
end

-- It returns only when the banner has gone.
local function show_by_script(notification, body)
  local started, succeeded, output = pcall(wezterm.run_child_process, script("show", notification.id or "aw-0", notification.title, body))
  if not started or not succeeded then
    toast(notification.title, body)
  elseif output:find("^default") and notification.record then
    wezterm.GLOBAL[CLICKED] = wezterm.json_encode(notification.record)
    mux.emit(CLICK_EVENT)
  end
end

---@param notification Notification
function M.show(notification)
  -- The desktop may read the body as markup, which an invisible character after < and & prevents.
  local body = system.IS_MAC and notification.body or notification.body:gsub("[<&]", "%0\u{200c}")
  if USES_SCRIPT then
    wezterm.time.call_after(0, function()
      show_by_script(notification, body)
    end)
  elseif system.IS_MAC and select(2, mux.looked_at()) then
    -- macOS shows no banner for the program that is in front.
    system.spawn({ "osascript", "-e", options.scripts.banner, notification.title, body })
  else
    toast(notification.title, body)
  end
end

---@param id string
function M.take_off(id)
  system.spawn(USES_SCRIPT and script("close", id) or nil)
end

---@param handler fun(record: Record)
function M.on_click(handler)
  wezterm.on(CLICK_EVENT, function()
    handler(wezterm.json_parse(wezterm.GLOBAL[CLICKED]))
  end)
end

---@param notification Notification
function M.send(notification)
  local command = options.notices.command
  if #command > 0 then
    local argv = notification.is_reminder and { "env", "AW_REMINDER=1" } or {}
    table.move(command, 1, #command, #argv + 1, argv)
    system.spawn(table.move({ notification.title, notification.body }, 1, 2, #argv + 1, argv))
  else
    M.show(notification)
  end
  if options.notices.sound and not notification.is_reminder then
    system.spawn({ "sh", "-c", options.scripts.sound })
  end
end

return M
