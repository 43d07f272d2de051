-- The actions of the jump, deck and unread keys.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local boards = require("aw.boards")
local colors = require("aw.colors")
local deck = require("aw.deck")
local desktop = require("aw.desktop")
local glue = require("aw.glue")
local journey = require("aw.journey")
local messenger = require("aw.messenger")
local mux = require("aw.mux")
local options = require("aw.options")
local overlay = require("aw.overlay")
local records = require("aw.records")
local tours = require("aw.tours")

local M = {}

local listed, actions = {}, {}

local function active_id(window)
  return mux.id(window:active_tab():active_pane())
end

function actions.jump(window)
  overlay.close(window:window_id())
  glue.refresh()
  local tour = journey.tour
  local target = tours.next_stop(tour, glue.board(), active_id(window), mux.now())
  if target then
    journey.go_to(target, function()
      tour.has_left_by_key = tour.has_left_by_key or target.pane == tour.start
    end)
  elseif tour.target then
    local start, way_back = tour.start, tours.way_back(tour, glue.board())
    messenger.press(start, tour.has_left_by_key and not way_back and messenger.BACK_KEY or nil)
    tours.begin(tour)
    journey.go_to(way_back or records.plain("idle", { name = options.tour_start, pane = start }))
  end
end

function actions.unread(window)
  overlay.close(window:window_id())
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

local function open_picker(window, pane)
  glue.refresh()
  local background = colors.rgb(window:effective_config().resolved_palette.background or "black")
  listed = deck.by_need(glue.board(), mux.now())
  local chosen = wezterm.action.EmitEvent("aw-chosen")
  local selector = { title = "Agents", choices = choices_on(background), action = chosen }
  window:perform_action(wezterm.action.InputSelector(selector), pane)
end

function actions.deck(window, pane)
  if overlay.close(window:window_id()) then
    return
  elseif options.deck.picker or not overlay.open(window) then
    open_picker(window, pane)
  end
end

local function on_chosen(_, _, id)
  local record = listed[tonumber(id or "")]
  if record then
    journey.go_to(record)
  end
end

--- The events "aw-jump", "aw-deck" and "aw-unread" also serve bindings of the user's own.
function M.listen()
  for name, action in pairs(actions) do
    wezterm.on("aw-" .. name, action)
  end
  wezterm.on("aw-chosen", on_chosen)
  overlay.on_failure = open_picker
  desktop.on_click(journey.go_to)
  journey.listen()
end

return M
