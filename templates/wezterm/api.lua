-- The functions that a user's config calls.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local colors = require("aw.colors")
local glue = require("aw.glue")
local keys = require("aw.keys")
local navigator = require("aw.navigator")
local options = require("aw.options")
local report = require("aw.report")
local requests = require("aw.requests")
local rival = require("aw.rival")
local title_text = require("aw.title_text")
local titles = require("aw.titles")

local M = {}

-- WezTerm watches the files that a config requires, but aw's block loads this one with dofile.
wezterm.add_to_config_reload_watch_list(wezterm.home_dir .. "/.local/share/aw/wezterm.lua")

local captured, users_handler = false, nil

--- WezTerm runs only the first format-tab-title handler. Call this before any is registered,
--- and the first of them is decorated with the glyph.
function M.capture()
  if captured or not options.tabs.enabled then
    return
  end
  captured = true
  local on = wezterm.on
  on("format-tab-title", titles.formatter(function()
    return users_handler
  end))
  wezterm.on = function(event, handler)
    if event ~= "format-tab-title" then
      return on(event, handler)
    end
    users_handler = users_handler or handler
  end
end

--- Adds glyphs, keys and notices. A second call changes nothing.
---@param config table
---@return table config
function M.apply(config)
  M.capture()
  glue.listen()
  if not glue.notifies then
    glue.notifies = true
    navigator.listen()
    report.listen()
    requests.listen()
    rival.listen()
  end
  -- If the config's keys are malformed, WezTerm reports that better than we could.
  pcall(keys.bind, config)
  return config
end

--- Returns the glyph, command name, chips and pointer of a tab, or "" if it has none. It works without apply.
---@param tab any the TabInformation that format-tab-title was given
---@return string
function M.glyph(tab)
  glue.listen()
  return badges.text(badges.with_command(glue.badge(tab, {}), title_text.running_command(glue.shown_in_tab(tab))))
end

--- Returns the colour of that glyph, made readable on the background, or nil if it has the title's colour.
---@param tab any
---@param background? string
---@return string|nil
function M.color(tab, background)
  glue.listen()
  local piece = glue.badge(tab, {})[1]
  return piece and colors.on(piece.look, colors.rgb(background or "black"))
end

--- Returns the counts of the whole terminal by state, such as "◆2 ●1", or "" if nothing works or needs the user.
---@return string
function M.summary()
  glue.listen()
  return glue.summary()
end

return M
