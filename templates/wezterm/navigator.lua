-- The actions of the jump, deck and unread keys.
local wezterm = require("wezterm")
local badges = require("aw.badges")
local boards = require("aw.boards")
local colors = require("aw.colors")
local deck = require("aw.deck")
local glue = require("aw.glue")
local mux = require("aw.mux")
local notices = require("aw.notices")
local options = require("aw.options")
local sway = require("aw.sway")
local system = require("aw.system")
local tmux = require("aw.tmux")

local M = {}

-- A window that has not got the focus after this long has been refused it.
local FOCUS_WAIT_S = 1

local tour, listed, actions = {}, {}, {}
local destination -- This record is set until its window has got the focus.

local function check_arrival()
  local focused = destination and select(2, mux.looked_at())
  local window_id = destination and mux.window_of(destination.pane)
  if destination and (not window_id or window_id == focused) then
    destination, tour.origin = nil, nil
  end
end

local function go_to(record)
  if not record then
    return
  end
  destination = record
  mux.activate(record.pane)
  system.spawn(tmux.enter(record, glue.board().host_names))
  glue.refresh()
  check_arrival()
  if destination == record then
    system.spawn(sway.focus(mux.window_of(record.pane)))
    wezterm.sleep_ms(FOCUS_WAIT_S * 1000)
    check_arrival()
  end
  if destination == record then
    system.show_on_desktop(notices.refusal(record))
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
  local background = colors.rgb(window:effective_config().resolved_palette.background or "black")
  listed = deck.by_need(glue.board(), mux.now())
  local chosen = wezterm.action.EmitEvent("aw-chosen")
  local selector = { title = "Agents", choices = choices_on(background), action = chosen }
  window:perform_action(wezterm.action.InputSelector(selector), pane)
end

local function on_chosen(_, _, id)
  go_to(listed[tonumber(id or "")])
end

--- The events "aw-jump", "aw-deck" and "aw-unread" also serve bindings of the user's own.
function M.listen()
  for name, action in pairs(actions) do
    wezterm.on("aw-" .. name, action)
  end
  wezterm.on("aw-chosen", on_chosen)
  wezterm.on("window-focus-changed", check_arrival)
end

return M
