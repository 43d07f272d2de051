-- Adds badges to tab titles: WezTerm's own, or those that the user's format-tab-title handler makes.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local boards = require("aw.boards")
local format_items = require("aw.format_items")
local glue = require("aw.glue")
local title_text = require("aw.title_text")

local M = {}

local DEFAULT_BACKGROUNDS = { active_tab = "#000000", inactive_tab = "#333333", inactive_tab_hover = "#1f1f1f" }
local MIN_RETRO_WIDTH = 5

-- The user's handler has read these variables, so it draws them by itself.
local drawn_by_user = {}

local function theme_background(tab, config, hover)
  local kind = tab.is_active and "active_tab" or hover and "inactive_tab_hover" or "inactive_tab"
  -- The fancy bar ignores the colour scheme.
  local palette = config.use_fancy_tab_bar and (config.colors or {}) or config.resolved_palette or {}
  return ((palette.tab_bar or {})[kind] or {}).bg_color or DEFAULT_BACKGROUNDS[kind]
end

-- Returns what WezTerm draws by itself: the index, and then the title. The badge takes the place of its progress glyph.
local function default_items(tab, title, config)
  local space = config.use_fancy_tab_bar and "" or " "
  if not config.show_tab_index_in_tab_bar then
    return { { Text = "" }, { Text = config.use_fancy_tab_bar and title or wezterm.pad_right(title, MIN_RETRO_WIDTH) } }
  end
  local index = tab.tab_index + (config.tab_and_split_indices_are_zero_based and 0 or 1)
  return { { Text = space .. index .. ": " }, { Text = title .. space } }
end

local function shown_in(pane)
  return boards.shown(glue.board(), { tostring(pane.pane_id) })
end

-- Returns a stand-in for one of WezTerm's objects, on which each of the given functions changes one field as it is read.
local function patched(original, changes)
  return setmetatable({}, {
    __index = function(_, key)
      local value = original[key]
      return value and changes[key] and changes[key](value, original) or value
    end,
  })
end

local PANE_CHANGES = {}

function PANE_CHANGES.title(title, pane)
  return title_text.tidy(title, shown_in(pane))
end

function PANE_CHANGES.foreground_process_name(path, pane)
  local folder, name = path:match("^(.*/)aw$"), title_text.agent_name(shown_in(pane))
  return folder and name and folder .. name
end

function PANE_CHANGES.user_vars(values)
  return setmetatable({}, {
    __index = function(_, name)
      drawn_by_user[name] = true
      return values[name]
    end,
    __pairs = function()
      return pairs(values)
    end,
  })
end

local TAB_CHANGES = {}

function TAB_CHANGES.active_pane(pane)
  return patched(pane, PANE_CHANGES)
end

function TAB_CHANGES.panes(originals)
  local copies = {}
  for i, pane in ipairs(originals) do
    copies[i] = patched(pane, PANE_CHANGES)
  end
  return copies
end

local function default_title(tab, badge, config, hover)
  local pane, title = tab.active_pane, tab.tab_title
  -- A name that the user has given to the tab is left as it is.
  if title == "" and pane then
    local shown = shown_in(pane)
    title = title_text.tidy(pane.title, shown)
    if badge[1].look == "running" then
      badge = badges.with_command(badge, title_text.command_to_name(title, shown))
    end
  end
  return format_items.with_badge(default_items(tab, title, config), 2, badge, theme_background(tab, config, hover), config)
end

local function users_title(tab, own, badge, config, hover, max_width)
  local items = type(own) == "table" and own or { { Text = tostring(own) } }
  if not config.use_fancy_tab_bar then
    -- Many handlers ignore max_width. The retro bar would cut off what the badge pushes out, and with it the tab's right edge.
    local added = wezterm.column_width(badges.text(badge)) + 1
    items = format_items.narrowed(items, math.min(added, format_items.width(items) + added - max_width))
  end
  return format_items.with_badge(items, 1, badge, theme_background(tab, config, hover), config)
end

--- Returns a format-tab-title handler that adds the badge to the title of the user's handler, or to WezTerm's own.
---@param handler_of fun(): function|nil
---@return function
function M.formatter(handler_of)
  return function(tab, tabs, all_panes, config, hover, max_width)
    local badge, handler = glue.badge(tab, drawn_by_user), handler_of()
    if #badge == 0 then
      return handler and handler(tab, tabs, all_panes, config, hover, max_width)
    end
    local room = math.max(3, max_width - wezterm.column_width(badges.text(badge)) - 1)
    local own = handler and handler(patched(tab, TAB_CHANGES), tabs, all_panes, config, hover, room)
    if not own then
      return default_title(tab, badge, config, hover)
    end
    -- The handler may have read one of the variables just now.
    badge = next(drawn_by_user) and glue.badge(tab, drawn_by_user) or badge
    return #badge == 0 and own or users_title(tab, own, badge, config, hover, max_width)
  end
end

return M
