-- The jump, deck and unread keys.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local boards = require("aw.boards")
local colors = require("aw.colors")
local deck = require("aw.deck")
local glue = require("aw.glue")
local lists = require("aw.lists")
local mux = require("aw.mux")
local options = require("aw.options")
local system = require("aw.system")
local titles = require("aw.titles")
local tmux = require("aw.tmux")

local M = {}

local KEY_NAMES = {
  space = "Space", enter = "Enter", tab = "Tab", escape = "Escape", backspace = "Backspace", insert = "Insert",
  delete = "Delete", home = "Home", ["end"] = "End", page_up = "PageUp", page_down = "PageDown",
  up = "UpArrow", down = "DownArrow", left = "LeftArrow", right = "RightArrow",
}
local MODIFIER_ALIASES = { opt = "alt", meta = "alt", cmd = "super", win = "super" }

local tour, listed, actions = {}, {}, {}

local function go_to(record)
  if record then
    mux.activate(record.pane)
    system.spawn(tmux.enter(record, glue.board().local_host))
    glue.refresh()
  end
end

local function active_id(window)
  return mux.id(window:active_tab():active_pane())
end

function actions.jump(window)
  glue.refresh()
  go_to(deck.next_stop(tour, glue.board(), active_id(window), mux.now()))
end

function actions.unread(window)
  boards.mark_unread(glue.board(), active_id(window), mux.now())
  glue.refresh()
end

local function choices_on(background)
  local now, rows, choices = mux.now(), {}, {}
  for i, record in ipairs(listed) do
    rows[i] = deck.cells(glue.board(), record, wezterm.home_dir, now)
  end
  for i, line in ipairs(deck.align(rows, wezterm.column_width)) do
    local glyph, color = rows[i][1], colors.on(badges.look(listed[i]), background)
    local label = wezterm.format({ { Foreground = color and { Color = color } or "Default" }, { Text = glyph } })
    choices[i] = { id = tostring(i), label = label .. line:sub(#glyph + 1) }
  end
  return #choices > 0 and choices or { { id = "", label = options.empty_deck } }
end

function actions.deck(window, pane)
  glue.refresh()
  local background = titles.rgb(window:effective_config().resolved_palette.background or "black")
  listed = deck.by_need(glue.board(), mux.now())
  local chosen = wezterm.action.EmitEvent("aw-chosen")
  local selector = { title = "Agents", choices = choices_on(background), action = chosen }
  window:perform_action(wezterm.action.InputSelector(selector), pane)
end

local function on_chosen(_, _, id)
  go_to(listed[tonumber(id or "")])
end

-- One spelling of a binding, so that the user's "OPT|CTRL" and "phys:Y" are known as ours.
local function spelling(key, mods)
  local set = { shift = key:gsub("^mapped:", ""):find("^%u$") }
  for word in (mods or ""):lower():gmatch("%a+") do
    set[MODIFIER_ALIASES[word] or word] = word ~= "none" or nil
  end
  return table.concat(lists.keys(set), "+") .. " " .. key:gsub("^%a+:", ""):lower()
end

--- Adds the bindings whose keys the config has not taken.
---@param config table
function M.bind(config)
  local taken, bindings = {}, { table.unpack(config.keys or {}) }
  for _, binding in ipairs({ config.leader or {}, table.unpack(bindings) }) do
    taken[spelling(tostring(binding.key), binding.mods)] = true
  end
  for _, name in ipairs(lists.keys(options.keys)) do
    local chord = options.keys[name]
    local key = KEY_NAMES[chord.key] or chord.key:gsub("^f(%d)", "F%1")
    local mods = table.concat(chord.mods, "|"):upper()
    if not taken[spelling(key, mods)] then
      -- Of two bindings of one key the later wins, so ours go first.
      local action = wezterm.action.EmitEvent("aw-" .. name)
      table.insert(bindings, 1, { key = key, mods = mods ~= "" and mods or "NONE", action = action })
    end
  end
  config.keys = bindings
end

--- The events "aw-jump", "aw-deck" and "aw-unread" also serve bindings of the user's own.
function M.listen()
  for name, action in pairs(actions) do
    wezterm.on("aw-" .. name, action)
  end
  wezterm.on("aw-chosen", on_chosen)
end

return M
