-- Puts a badge into a title that is a list of WezTerm's format items, and keeps the title's padding, edges and colours.
local wezterm = require("wezterm")
local colors = require("aw.colors")
local text = require("aw.text")

local M = {}

-- A tab's edges are made of spaces, blocks, triangles and powerline's separators.
local EDGES = { { 0x20, 0x20 }, { 0x2500, 0x259f }, { 0x25e2, 0x25e5 }, { 0xe0b0, 0xe0d7 } }
local ESCAPE = "\27[%[(][0-9:;]*%a"
local ANSI = { "Black", "Maroon", "Green", "Olive", "Navy", "Purple", "Teal", "Silver" }
local BRIGHTS = { "Grey", "Red", "Lime", "Yellow", "Blue", "Fuchsia", "Aqua", "White" }

local function css_color(format_color, config)
  local palette = config.resolved_palette or {}
  local name = format_color.AnsiColor
  for i = 1, #ANSI do
    local row = ANSI[i] == name and palette.ansi or BRIGHTS[i] == name and palette.brights
    if row then
      return row[i]
    end
  end
  return format_color.Color or name
end

-- Iterates over a text's words, giving where each starts and ends. Edges and escapes separate words.
local function words(line)
  local at = 1
  return function()
    local start
    while at <= #line do
      local letters = line:match("^[!-~]+", at)
      local escape = not letters and line:match("^" .. ESCAPE, at)
      local piece = letters or escape or line:match("^" .. utf8.charpattern, at)
      local separates = escape or not letters and text.within(utf8.codepoint(piece), EDGES)
      if separates and start then
        break
      end
      start, at = start or not separates and at, at + #piece
    end
    return start or nil, at - 1
  end
end

-- A text made by wezterm.format carries its colours as escapes.
local function escaped_background(escapes)
  local r, g, b = escapes:match(".*48[:;]2[:;]+(%d+)[:;](%d+)[:;](%d+)")
  return r and ("#%02x%02x%02x"):format(r, g, b)
end

local function badge_items(badge, pen, edge)
  local items, escapes = { { Text = edge } }, ""
  for escape in edge:gmatch(ESCAPE) do
    escapes = escapes .. escape
  end
  local background = colors.rgb(escaped_background(escapes) or pen.background)
  for _, piece in ipairs(badge) do
    local color = colors.on(piece.look, background)
    if color then
      local colored = { { Foreground = { Color = color } }, { Text = piece.text }, { Foreground = pen.foreground } }
      table.move(colored, 1, #colored, #items + 1, items)
    end
    table.insert(items, { Text = color and escapes or piece.text })
  end
  table.insert(items, { Text = " " })
  return items
end

--- Returns the items with the badge before the first word, counting from the item `start`.
---@param items any[]
---@param start integer
---@param badge Badge
---@param background string the tab's, where no item gives another
---@param config table
function M.with_badge(items, start, badge, background, config)
  local pen, out, drawn = { foreground = "Default", background = background }, {}, ""
  for i, item in ipairs(items) do
    local line = i >= start and item.Text or ""
    local word = line ~= "" and words(line)() or nil
    if word or i == #items then
      local edge, rest = line:sub(1, (word or 0) - 1), word and line:sub(word) or ""
      -- The fancy bar gives a whole tab the colour of its first cell.
      local first_cell = (drawn .. edge):gsub(ESCAPE, "") == "" and config.use_fancy_tab_bar and " " or ""
      local added = badge_items(badge, pen, edge .. first_cell)
      table.move(added, 1, #added, #out + 1, out)
      table.insert(out, item.Text and { Text = rest } or item)
      return table.move(items, i + 1, #items, #out + 1, out)
    end
    if item == "ResetAttributes" then
      pen = { foreground = "Default", background = background }
    end
    pen.foreground = item.Foreground or pen.foreground
    pen.background = item.Background and (css_color(item.Background, config) or background) or pen.background
    out[i], drawn = item, drawn .. (item.Text or "")
  end
  return badge_items(badge, pen, "")
end

---@param items any[]
---@return integer cells
function M.width(items)
  local cells = 0
  for _, item in ipairs(items) do
    cells = cells + wezterm.column_width(((item.Text or ""):gsub(ESCAPE, "")))
  end
  return cells
end

--- Returns the items made narrower by up to so many cells. Only their longest words lose any, so the edges stay.
---@param items any[]
---@param cells integer
function M.narrowed(items, cells)
  items = { table.unpack(items) }
  for _ = 1, cells do
    local longest = { length = 1 }
    for i, item in ipairs(items) do
      for start, stop in words(item.Text or "") do
        local length = utf8.len(item.Text, start, stop)
        longest = length >= longest.length and length > 1 and { item = i, stop = stop, length = length } or longest
      end
    end
    if not longest.item then
      break
    end
    local line = items[longest.item].Text
    items[longest.item] = { Text = line:sub(1, utf8.offset(line, 0, longest.stop) - 1) .. line:sub(longest.stop + 1) }
  end
  return items
end

return M
