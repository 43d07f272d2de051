-- WezTerm runs only the first format-tab-title handler, and does not say so. This tells the user when that one is not ours.
local wezterm = require("wezterm")
local desktop = require("aw.desktop")
local glue = require("aw.glue")
local lists = require("aw.lists")
local options = require("aw.options")

local M = {}

local TOLD = "aw_told_of_rival"
M.PROBLEM = "your config or a plugin draws the tabs' titles; to add the glyphs to them, run: aw install wezterm"
-- The bar is rebuilt as soon as a variable's handlers have returned, so ours has run after this long if it ever will.
local GRACE_S = 2

local checking = false

--- Tells whether another handler comes before ours. The bar must have been drawn since the config was loaded.
---@param config table
function M.is_first(config)
  return options.tabs.enabled and not glue.has_drawn and config.show_tabs_in_tab_bar ~= false
end

local function check(window)
  if M.is_first(window:effective_config()) and not wezterm.GLOBAL[TOLD] then
    wezterm.GLOBAL[TOLD] = true
    wezterm.log_warn("aw: " .. M.PROBLEM)
    desktop.show({ title = "aw cannot draw its glyphs", body = M.PROBLEM })
  end
end

local function on_variable(window, _, name)
  if not checking and not glue.has_drawn and lists.has(options.variables, name) then
    checking = true
    wezterm.time.call_after(GRACE_S, function()
      pcall(check, window) -- The window may have closed.
    end)
  end
end

function M.listen()
  if options.tabs.enabled then
    wezterm.on("user-var-changed", on_variable)
  end
end

return M
