-- Tells the user when an earlier format-tab-title handler keeps ours from running, which WezTerm does not.
local wezterm = require("wezterm")
local glue = require("aw.glue")
local lists = require("aw.lists")
local options = require("aw.options")
local system = require("aw.system")

local M = {}

local TOLD = "aw_told_of_rival"
local ADVICE = "Your config or a plugin draws the tabs' titles. To add the glyphs to them, run: aw install wezterm"
-- The bar is rebuilt as soon as a variable's handlers have returned.
local GRACE_S = 2

local checking = false

local function check(window)
  if not glue.has_drawn and not wezterm.GLOBAL[TOLD] and window:effective_config().show_tabs_in_tab_bar ~= false then
    wezterm.GLOBAL[TOLD] = true
    wezterm.log_warn("aw: " .. ADVICE)
    system.toast("aw cannot draw its glyphs", ADVICE)
  end
end

local function on_variable(window, _, name)
  if not checking and not glue.has_drawn and lists.has(options.variables, name) then
    checking = true
    wezterm.time.call_after(GRACE_S, function()
      pcall(check, window) -- the window may have closed
    end)
  end
end

function M.listen()
  if options.tabs.enabled then
    wezterm.on("user-var-changed", on_variable)
  end
end

return M
