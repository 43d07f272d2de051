-- Tells `aw doctor` and `aw install` what this WezTerm has loaded. aw's package cmd/internal/terminals reads the file.
local wezterm = require("wezterm")
local journal = require("aw.journal")
local keys = require("aw.keys")
local options = require("aw.options")
local rival = require("aw.rival")
local text = require("aw.text")

local M = {}

local question = ""

local function tab_bar_of(config)
  if config.enable_tab_bar == false then
    return "hidden", "enable_tab_bar = false"
  elseif config.show_tabs_in_tab_bar == false then
    return "hidden", "show_tabs_in_tab_bar = false"
  elseif config.hide_tab_bar_if_only_one_tab then
    return "needs-tabs", "hide_tab_bar_if_only_one_tab = true"
  end
  return "shown", ""
end

local function write(window)
  local config = window:effective_config()
  local report = { terminal = "wezterm", pid = wezterm.procinfo.pid(), digest = options.digest, question = question }
  report.socket, report.config = os.getenv("WEZTERM_UNIX_SOCKET"), wezterm.config_file
  report.tab_bar, report.tab_bar_setting = tab_bar_of(config)
  for action, key in pairs(options.keys) do
    report.keys = report.keys or {}
    report.keys[action] = { chord = key.chord, bound = keys.is_bound(config, action) }
  end
  -- Right after a reload the bar may not have been drawn yet, but it has by the time that somebody asks.
  report.problems = question ~= "" and rival.is_first(config) and { rival.PROBLEM } or nil
  local path = ("%s/terminals/wezterm-%d"):format(journal.state_folder(), report.pid)
  local file = (journal.size_of(path .. ".json") or journal.prepare_folder()) and io.open(path .. ".new", "wb")
  if file and file:write(wezterm.json_encode(report), "\n") and file:close() then
    os.rename(path .. ".new", path .. ".json")
  end
end

function M.listen()
  -- WezTerm sends this event for a new window too.
  wezterm.on("window-config-reloaded", function(window)
    pcall(write, window) -- The window may have closed.
  end)
  wezterm.on("user-var-changed", function(window, _, name, value)
    if name == "aw_report" and value ~= "" then
      question = text.one_line(value, 64)
      write(window)
    end
  end)
end

return M
