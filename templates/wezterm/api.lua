-- What a config calls.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local colors = require("aw.colors")
local glue = require("aw.glue")
local keys = require("aw.keys")
local options = require("aw.options")
local rival = require("aw.rival")
local titles = require("aw.titles")

local M = {}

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
    keys.listen()
    rival.listen()
  end
  -- A fault in the config is WezTerm's to report, in its own words.
  pcall(keys.bind, config)
  return config
end

--- The glyph, caption and chips of a tab; empty if it has none. It works without apply.
---@param tab any the TabInformation that format-tab-title was given
---@return string
function M.glyph(tab)
  glue.listen()
  return badges.text(glue.badge(tab))
end

--- The colour of that glyph, readable on the background; nil where it takes the title's.
---@param tab any
---@param background? string
---@return string|nil
function M.color(tab, background)
  glue.listen()
  local piece = glue.badge(tab).pieces[1]
  return piece and colors.on(piece.look, titles.rgb(background or "black"))
end

return M
