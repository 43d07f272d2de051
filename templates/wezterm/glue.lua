-- Joins the board to WezTerm's events.
local wezterm = require("wezterm")
local animation = require("aw.animation")
local badges = require("aw.badges")
local boards = require("aw.boards")
local clock = require("aw.clock")
local journal = require("aw.journal")
local lists = require("aw.lists")
local marks = require("aw.marks")
local mux = require("aw.mux")
local options = require("aw.options")
local sway = require("aw.sway")
local system = require("aw.system")
local tmux = require("aw.tmux")
local variables = require("aw.variables")

local M = {
  -- This stays false in a config that only asks for glyphs.
  notifies = false,
  has_drawn = false,
}

-- The board is saved under this name in wezterm.GLOBAL, which outlives a reload. The number changes when an older
-- release could not read it.
local SAVED, SAVED_BY_FIRST_RELEASE = "aw_board_2", "aw_board_1"
-- Busy panes whose changes bring no event are read this often.
local POLL_S = 2

local board, marked_window
local focus_request -- It is set from an `aw focus` until its window has got the focus.
local workspace, active_panes -- as last noticed; the panes by window

--- The board is restored only when it is first needed, since WezTerm also runs the config in Lua states that it throws away.
---@return Board
function M.board()
  if not board then
    local restored, saved = pcall(wezterm.json_parse, wezterm.GLOBAL[SAVED] or wezterm.GLOBAL[SAVED_BY_FIRST_RELEASE])
    board = boards.new(restored and saved or {})
    boards.learn_host_name(board, wezterm.hostname())
  end
  return board
end

-- Two summaries differ if an update between them has changed what the tabs show.
local function summary()
  local states = {}
  for i, record in ipairs(boards.shown(board, lists.keys(board.panes))) do
    states[i] = record.pane .. record.shown
  end
  return table.concat(states, " ")
end

local function write_journal(now, commands)
  local entries = board.entries
  board.entries = {}
  if #entries > 0 then
    journal.write(entries, now)
  end
  for _, entry in ipairs(entries) do
    commands[#commands + 1] = tmux.tell(entry.record, entry.event, board.host_names)
  end
end

-- Brings the board's panes in line with the mux's.
-- Returns the hidden panes, whether a variable has changed with no event, and the hidden pane that `aw focus` asks for.
local function scan(now)
  local all, hidden, changed, wanted = mux.all_panes(), {}, false, nil
  for id in pairs(board.panes) do
    board.panes[id] = all[id] and board.panes[id]
  end
  for id, entry in pairs(all) do
    changed = variables.catch_up(board, id, entry, now) or changed
    hidden[#hidden + 1] = entry.hidden and id or nil
    local token = entry.hidden and entry.pane:get_user_vars().aw_focus
    if token and journal.claim_focus(token) then
      wanted, focus_request = id, { pane = id, token = token }
    end
  end
  return hidden, changed, wanted
end

-- A hidden workspace's variables bring no event, but a change of title there or of the focus rebuilds our bar.
local function hidden_news()
  for id, entry in pairs(mux.has_hidden_windows() and mux.all_panes() or {}) do
    local values = entry.hidden and entry.pane:get_user_vars()
    if values and (variables.has_news(M.board(), id, values) or journal.is_focus_token(values.aw_focus)) then
      return true
    end
  end
  return false
end

-- A mux server replays no variables to a client that attaches, so the wrappers on this machine are asked to.
local function recall_after_attach(commands)
  local before, attached = board.domains or {}, false
  board.domains = mux.other_domains()
  for name in pairs(board.domains) do
    attached = attached or not before[name]
  end
  commands[#commands + 1] = attached and { "sh", "-c", options.scripts.recall } or nil
end

local refresh_at = clock.alarm(function()
  M.refresh()
end)

--- It yields only before it reads the board and after it has saved it, so two refreshes never mix.
function M.refresh()
  local looked_at, focused = mux.looked_at()
  local now, commands, first = mux.now(), {}, clock.start()
  boards.learn_host_name(M.board(), wezterm.hostname())
  local before, hidden, found, wanted = summary(), scan(now)
  recall_after_attach(commands)
  -- Our own new entries are written first, so that older lines of the journal cannot undo them.
  write_journal(now, commands)
  for _, line in ipairs(journal.read_new()) do
    marks.learn(board.marks, line, now)
  end
  boards.update(board, looked_at, now)
  write_journal(now, commands)
  local due = board.notifications
  board.notifications = {}
  wezterm.GLOBAL[SAVED] = wezterm.json_encode(lists.copy(board)) -- Without the copy, a table that occurs twice would become null.

  local awake = M.notifies and options.keep_awake and boards.is_busy(board, lists.keys(board.panes))
  system.keep_awake(awake)
  if awake or boards.is_busy(board, hidden) then
    refresh_at(now + POLL_S)
  end
  if board.deadline then
    refresh_at(board.deadline)
  end
  clock.follow_focus(focused)
  if M.notifies and focused and focused ~= marked_window then
    marked_window, commands[#commands + 1] = focused, sway.mark(focused)
  end
  if first or found or summary() ~= before then
    mux.redraw_all()
  end
  if wanted then
    mux.activate(wanted)
    refresh_at(now)
  elseif focus_request and focused and focused == mux.window_of(focus_request.pane) then
    journal.confirm_focus(focus_request.token)
    focus_request = nil
  end
  for _, notification in ipairs(M.notifies and due or {}) do
    system.send(notification)
  end
  for _, argv in ipairs(commands) do
    system.spawn(argv)
  end
end

local function on_variable(_, pane, name, value)
  if name == "aw_focus" and journal.claim_focus(value) then
    focus_request = { pane = mux.id(pane), token = value }
    mux.activate(mux.id(pane))
  elseif name == "aw_notice_test" and value ~= "" then
    boards.test_notification(M.board(), mux.id(pane), mux.now())
  elseif lists.has(options.variables, name) then
    variables.on_event(M.board(), mux.id(pane), name, value, mux.now())
  else
    return
  end
  -- aw_info changes nothing until its aw_state comes.
  if name ~= "aw_info" or value == "" then
    M.refresh()
  end
end

-- No event tells of a switch of panes or workspaces: it is noticed when the bar is drawn, or at a status update.
local function has_switched(window_id, pane_id)
  if workspace ~= wezterm.mux.get_active_workspace() then
    workspace, active_panes = wezterm.mux.get_active_workspace(), {}
  end
  local switched = active_panes[window_id] ~= pane_id
  active_panes[window_id] = pane_id
  return switched
end

local function on_status(window)
  local tab = window:active_tab()
  local pane = tab and tab:active_pane()
  if pane and has_switched(window:window_id(), pane:pane_id()) or not clock.has_started() or hidden_news() then
    M.refresh()
  end
end

local listening = false

function M.listen()
  if not listening then
    listening = true
    wezterm.on("user-var-changed", on_variable)
    wezterm.on("update-status", on_status)
    wezterm.on("window-focus-changed", M.refresh)
    wezterm.on("window-config-reloaded", M.refresh)
  end
end

---@param tab any TabInformation
---@return Record[]
function M.shown_in_tab(tab)
  return boards.shown(M.board(), mux.panes_of_tab(tab.tab_id))
end

--- It never yields, so format-tab-title can call it.
---@param tab any TabInformation
---@param ignored_variables table<string, boolean>
---@return Badge
function M.badge(tab, ignored_variables)
  local now = mux.now()
  local pane = tab.is_active and tab.active_pane
  M.has_drawn = true
  if pane and (has_switched(tab.window_id, pane.pane_id) or hidden_news()) then
    refresh_at(now)
  end
  local shown, motion = M.shown_in_tab(tab), clock.animation_of(tab.window_id)
  if next(ignored_variables) then
    shown = lists.filter(shown, function(record)
      return not ignored_variables[record.variable]
    end)
  end
  local due = animation.due(motion)
  local badge = badges.of(shown, motion, now)
  if pane or animation.due(motion) < due then
    clock.schedule_drawing(now)
  end
  return badge
end

return M
