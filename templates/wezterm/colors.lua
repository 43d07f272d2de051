-- Keeps a glyph's colour readable on whatever its tab's background is.
local wezterm = require("wezterm")
local options = require("aw.options")

local M = {}

-- These are WCAG's least contrasts for symbols and for text. Thin strokes wash out on a pale tab, so it gets the higher one.
local MIN_CONTRAST, MIN_CONTRAST_ON_PALE = 3, 4.5
local PALE_LUMINANCE = 0.6
-- Black and white contrast equally with a background of this luminance.
local MID_LUMINANCE = 0.18
local SHADES = 20

local function linear(channel)
  return channel <= 10 and channel / 255 / 12.92 or ((channel / 255 + 0.055) / 1.055) ^ 2.4
end

local function luminance(rgb)
  return 0.2126 * linear(rgb >> 16 & 255) + 0.7152 * linear(rgb >> 8 & 255) + 0.0722 * linear(rgb & 255)
end

local function contrast(one, other)
  local a, b = luminance(one), luminance(other)
  return (math.max(a, b) + 0.05) / (math.min(a, b) + 0.05)
end

local function blend(rgb, goal, step)
  local shade = 0
  for shift = 0, 16, 8 do
    local channel = rgb >> shift & 255
    shade = shade | (channel + (goal - channel) * step // SHADES) << shift
  end
  return shade
end

local function shade(spec, background)
  local base, step = tonumber(spec.color:sub(2), 16), 0
  local goal = luminance(background) > MID_LUMINANCE and 0 or 255
  local floor = luminance(background) > PALE_LUMINANCE and MIN_CONTRAST_ON_PALE or MIN_CONTRAST
  while not spec.exact and step < SHADES and contrast(blend(base, goal, step), background) < floor do
    step = step + 1
  end
  return ("#%06x"):format(blend(base, goal, step))
end

local known = {} -- by look, then by background

--- Returns nil for a look that is drawn in the title's colour.
---@param look string|nil
---@param background integer 0xRRGGBB
---@return string|nil color "#rrggbb"
function M.on(look, background)
  local spec = options.looks[look]
  if not spec or spec.color == "" then
    return nil
  end
  known[look] = known[look] or {}
  known[look][background] = known[look][background] or shade(spec, background)
  return known[look][background]
end

---@param css string any colour that WezTerm can parse
---@return integer 0xRRGGBB
function M.rgb(css)
  local parsed, color = pcall(wezterm.color.parse, css)
  if not parsed then
    return 0
  end
  local r, g, b = color:srgba_u8()
  return r << 16 | g << 8 | b
end

return M
