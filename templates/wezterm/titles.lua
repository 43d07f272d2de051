-- Adds badges to tab titles: WezTerm's own, or those that the user's format-tab-title makes.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local boards = require("aw.boards")
local colors = require("aw.colors")
local glue = require("aw.glue")
local text = require("aw.text")

local M = {}

-- Spaces, blocks, triangles and powerline's separators: a tab's edge, which stays before the badge.
local EDGES = { { 0x20, 0x20 }, { 0x2500, 0x259f }, { 0x25e2, 0x25e5 }, { 0xe0b0, 0xe0d7 } }
local ESCAPE = "\27[%[(][0-9:;]*%a"
local DEFAULT_BACKGROUNDS = { active_tab = "#000000", inactive_tab = "#333333", inactive_tab_hover = "#1f1f1f" }
local ANSI = { "Black", "Maroon", "Green", "Olive", "Navy", "Purple", "Teal", "Silver" }
local BRIGHTS = { "Grey", "Red", "Lime", "Yellow", "Blue", "Fuchsia", "Aqua", "White" }
local MIN_RETRO_WIDTH = 5

local function theme_background(tab, config, hover)
  local kind = tab.is_active and "active_tab" or hover and "inactive_tab_hover" or "inactive_tab"
  -- The fancy bar ignores the colour scheme.
  local palette = config.use_fancy_tab_bar and (config.colors or {}) or config.resolved_palette or {}
  return ((palette.tab_bar or {})[kind] or {}).bg_color or DEFAULT_BACKGROUNDS[kind]
end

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

-- Splits a title's text after its edge.
local function split_edge(title)
  local at = 1
  while at <= #title do
    local escape, char = title:match("^" .. ESCAPE, at), title:match("^" .. utf8.charpattern, at)
    if not escape and not text.within(utf8.codepoint(char), EDGES) then
      break
    end
    at = at + #(escape or char)
  end
  return title:sub(1, at - 1), title:sub(at)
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
  local background = M.rgb(escaped_background(escapes) or pen.background)
  for _, piece in ipairs(badge.pieces) do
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

-- WezTerm and fish name a pane after its command, which would give "▶ make make all".
local function without_echo(badge, title)
  local glyph, command = badge.pieces[1].text:match("^([^ ]+) (.+)")
  if #badge.pieces > 1 or badge.pieces[1].look ~= "running" or title:match("^[^ ]*") ~= command then
    return badge
  end
  return { pieces = { { text = glyph, look = "running" } } }
end

--- Puts the badge into a list of format items, before the first text from `start` on that is not an edge.
local function insert_badge(items, start, badge, background, config)
  local pen, out, drawn = { foreground = "Default", background = background }, {}, ""
  for i, item in ipairs(items) do
    local edge, rest = split_edge(i >= start and item.Text or "")
    if rest ~= "" or i == #items then
      -- The fancy bar gives a whole tab the colour of its first cell.
      local first_cell = (drawn .. edge):gsub(ESCAPE, "") == "" and config.use_fancy_tab_bar and " " or ""
      local added = badge_items(without_echo(badge, rest), pen, edge .. first_cell)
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

-- What WezTerm draws by itself: the index, then the title. The badge takes the place of its progress glyph.
local function default_items(tab, config)
  local space = config.use_fancy_tab_bar and "" or " "
  local title = text.first(tab.tab_title, tab.active_pane and tab.active_pane.title or "")
  if not config.show_tab_index_in_tab_bar then
    return { { Text = "" }, { Text = config.use_fancy_tab_bar and title or wezterm.pad_right(title, MIN_RETRO_WIDTH) } }
  end
  local index = tab.tab_index + (config.tab_and_split_indices_are_zero_based and 0 or 1)
  return { { Text = space .. index .. ": " }, { Text = title .. space } }
end

local function overlay(original, fields)
  return setmetatable(fields, { __index = original })
end

-- The tab as handlers should see it: with the agent's name where WezTerm has the wrapper's.
local function renamed(tab)
  local pane = tab.active_pane
  local name = pane and badges.agent_name(boards.shown(glue.board(), { tostring(pane.pane_id) }))
  if not name then
    return tab
  end
  local fields = setmetatable({ title = badges.is_wrapper_title(pane.title) and name or pane.title }, {
    __index = function(_, key)
      local folder = key == "foreground_process_name" and pane[key]:match("^(.*/)aw$")
      return folder and folder .. name or pane[key]
    end,
  })
  return overlay(tab, { active_pane = fields })
end

--- Returns a format-tab-title handler that decorates what the given one returns, or WezTerm's own title.
---@param handler_of fun(): function|nil
---@return function
function M.formatter(handler_of)
  return function(tab, tabs, all_panes, config, hover, max_width)
    local badge, handler = glue.badge(tab), handler_of()
    if #badge.pieces == 0 then
      return handler and handler(tab, tabs, all_panes, config, hover, max_width)
    end
    local room = math.max(3, max_width - wezterm.column_width(badges.text(badge)) - 1)
    local named = renamed(tab)
    local own = handler and handler(named, tabs, all_panes, config, hover, room)
    local items = type(own) == "table" and own or own and { { Text = tostring(own) } } or default_items(named, config)
    return insert_badge(items, own and 1 or 2, badge, theme_background(tab, config, hover), config)
  end
end

return M
