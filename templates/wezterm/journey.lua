-- Takes the user to a record's own pane, and says so if it cannot.
local wezterm = require("wezterm")
local boards = require("aw.boards")
local clock = require("aw.clock")
local glue = require("aw.glue")
local messenger = require("aw.messenger")
local mux = require("aw.mux")
local notices = require("aw.notices")
local overlay = require("aw.overlay")
local panes = require("aw.panes")
local sway = require("aw.sway")
local system = require("aw.system")
local tmux = require("aw.tmux")
local tours = require("aw.tours")

local M = { tour = tours.begin({}) }

-- A window that has not got the focus after this long has been refused it.
local FOCUS_WAIT_S = 1
-- A popup in tmux swallows a private key, so after the first of these times a command is tried. After the second, aw gives up.
local KEY_WAIT_S, TMUX_WAIT_S = 1, 2

---@class Trip
---@field record Record
---@field awaits_window boolean
---@field awaits_tmux boolean
---@field refusal_due number when to report that the desktop has refused
---@field command_due number when to try tmux's command
---@field failure_due number when to give up on tmux
---@field is_overdue? boolean a banner says that the user has not arrived; it goes if they still do
---@field on_end? fun(failure?: string)

---@type Trip|nil
local trip

local function tell_end(current, failure)
  local on_end = current.on_end
  current.on_end = nil
  if on_end then
    on_end(failure)
  end
end

local function report_overdue(current, advice, failure)
  tell_end(current, failure)
  current.is_overdue = true
  boards.advise(glue.board(), advice)
  glue.refresh()
end

local function note_arrival(focused)
  local window_id = mux.window_of(trip.record.pane)
  if trip.awaits_window and (not window_id or window_id == focused) then
    trip.awaits_window, M.tour.origin = false, nil
  end
  if trip.awaits_tmux and (not window_id or panes.has_arrived(boards.pane(glue.board(), trip.record.pane), trip.record.inner)) then
    trip.awaits_tmux, M.tour.awaits_tmux = false, false
  end
end

-- Tells whether one of a trip's moments has come, but only once.
local function take_due(current, name)
  local is_due = mux.now() >= current[name]
  current[name] = is_due and math.huge or current[name]
  return is_due
end

local check

local check_at = clock.alarm(function()
  check()
end)

function check()
  local focused = trip and select(2, mux.looked_at())
  local current = trip
  if not current then
    return
  end
  note_arrival(focused)
  if current.awaits_window and take_due(current, "refusal_due") then
    report_overdue(current, notices.refusal(current.record), "window")
  end
  if current.awaits_tmux and take_due(current, "command_due") then
    system.spawn(tmux.enter(current.record, glue.board().host_names))
  end
  if current.awaits_tmux and take_due(current, "failure_due") then
    tours.fall_short(M.tour, current.record)
    report_overdue(current, notices.whereabouts(current.record), "tmux")
  end
  local due = current.awaits_window and current.refusal_due or math.huge
  due = current.awaits_tmux and math.min(due, current.command_due, current.failure_due) or due
  if due < math.huge then
    check_at(due)
  elseif not current.awaits_window and not current.awaits_tmux and trip == current then
    trip = nil
    tell_end(current, not mux.window_of(current.record.pane) and "closed" or nil)
    if current.is_overdue then
      boards.withdraw_advice(glue.board())
      glue.refresh()
    end
  end
end

local function is_alone_in_use(record)
  local in_use = panes.inner_panes_in_use(boards.pane(glue.board(), record.pane))
  return #in_use == 1 and in_use[1] == record.inner
end

--- The record may be from an old list or banner.
---@param listed Record
---@param on_key? fun() runs if a private key is sent
---@param on_end? fun(failure?: string) runs once: when the user has arrived, or with the name of the reason why they have not
function M.go_to(listed, on_key, on_end)
  tell_end(trip or {}, "overtaken")
  local board, now = glue.board(), mux.now()
  local record = boards.current(board, listed)
  boards.withdraw_advice(board)
  if not record or not mux.window_of(record.pane) then
    if listed.server then
      boards.advise(board, notices.departure(listed))
    end
    tell_end({ on_end = on_end }, "gone")
    glue.refresh()
    return
  end
  local current = { record = record, awaits_window = true, awaits_tmux = record.server ~= nil, on_end = on_end }
  trip, current.refusal_due, current.command_due, current.failure_due = current, now + FOCUS_WAIT_S, math.huge, now + TMUX_WAIT_S
  overlay.activate(record.pane)
  local command = tmux.enter(record, board.host_names)
  if messenger.press(record.pane, record.key) then
    current.command_due = now + KEY_WAIT_S
    if on_key then
      on_key()
    end
  elseif command then
    system.spawn(command)
  elseif record.server and not is_alone_in_use(record) then
    boards.advise(board, notices.whereabouts(record))
    current.failure_due = math.huge
    tell_end(current, "tmux")
  end
  glue.refresh()
  check()
  if current.awaits_window and trip == current then
    system.spawn(sway.focus(mux.window_of(record.pane)))
  end
end

--- It must be called after the glue has begun to listen, so that the board has a snapshot before it is checked here.
function M.listen()
  wezterm.on("window-focus-changed", check)
  wezterm.on("user-var-changed", check)
end

return M
