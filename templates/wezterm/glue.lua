-- Joins the board to WezTerm's events.
local wezterm = require("wezterm")
local animation = require("aw.animation")
local badges = require("aw.badges")
local boards = require("aw.boards")
local clock = require("aw.clock")
local desktop = require("aw.desktop")
local journal = require("aw.journal")
local listing = require("aw.listing")
local lists = require("aw.lists")
local marks = require("aw.marks")
local messenger = require("aw.messenger")
local mux = require("aw.mux")
local options = require("aw.options")
local overlay = require("aw.overlay")
local records = require("aw.records")
local summary = require("aw.summary")
local sway = require("aw.sway")
local system = require("aw.system")
local variables = require("aw.variables")
local workspaces = require("aw.workspaces")

local M = {
  -- This stays false in a config that only asks for glyphs.
  notifies = false,
  has_drawn = false,
}

-- The board is saved under this name in wezterm.GLOBAL, which outlives a reload. The number changes when an older
-- release could not read it.
local SAVED, SAVED_BY_FIRST_RELEASE = "aw_board_2", "aw_board_1"
-- No event tells that a pane has closed, so while the machine is kept awake the panes are read this often.
local POLL_S = 2

local board, marked_window
local needy_away = {} -- These records are in hidden workspaces, and need the user.
local last_summary -- It stays nil unless the user's own code draws the summary.
local focus_request -- It is set from an `aw focus` until its window has got the focus.
local workspace, active_panes -- as last noticed; the panes by window

--- The board is restored only when it is first needed, since WezTerm also runs the config in Lua states that it throws away.
---@return Board
function M.board()
  if not board then
    local restored, saved = pcall(wezterm.json_parse, wezterm.GLOBAL[SAVED] or wezterm.GLOBAL[SAVED_BY_FIRST_RELEASE])
    board = boards.new(restored and saved or {})
    boards.learn_host_name(board, wezterm.hostname())
    messenger.serve(board)
  end
  return board
end

-- Two outlines differ if an update between them has changed what the tabs show.
local function outline()
  local states = {}
  for i, record in ipairs(boards.listed(board, lists.keys(board.panes))) do
    states[i] = record.pane .. record.shown .. (record.workspace or "")
  end
  return table.concat(states, " ")
end

local function write_journal(now, commands)
  local entries = board.entries
  board.entries = {}
  if #entries > 0 then
    journal.write(entries, now)
  end
  messenger.tell(entries, commands)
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
    boards.set_workspace(board, id, entry.workspace)
    hidden[#hidden + 1] = entry.workspace and id or nil
    local token = entry.workspace and entry.pane:get_user_vars().aw_focus
    if token and journal.claim_focus(token) then
      wanted, focus_request = id, { pane = id, token = token }
    end
  end
  return hidden, changed, wanted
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

local function watch_hidden(ids)
  local away = boards.listed(board, ids)
  needy_away = lists.filter(away, function(record)
    return records.need(record) > 0
  end)
  local may_change = lists.find(ids, function(id)
    return board.panes[id].server
  end) or lists.find(away, function(record)
    return record.of_agent or records.is_busy(record.shown)
  end)
  workspaces.watch(may_change ~= nil, board, M.refresh)
end

local function tell_user(notifications, advice, withdrawn)
  for _, notification in ipairs(notifications) do
    desktop.send(notification)
  end
  for _, notification in ipairs(advice) do
    desktop.show(notification)
  end
  for _, id in ipairs(withdrawn) do
    desktop.take_off(id)
  end
end

--- It yields only before it reads the board and after it has saved it, so two refreshes never mix.
function M.refresh()
  overlay.settle()
  local looked_at, focused = mux.looked_at()
  local now, commands, first = mux.now(), {}, clock.start()
  boards.learn_host_name(M.board(), wezterm.hostname())
  local before, hidden, found, wanted = outline(), scan(now)
  recall_after_attach(commands)
  -- Our own new entries are written first, so that older lines of the journal cannot undo them.
  write_journal(now, commands)
  for _, line in ipairs(journal.read_new()) do
    marks.learn(board.marks, line, now)
  end
  boards.update(board, looked_at, now)
  write_journal(now, commands)
  local due, advice, withdrawn = board.notifications, board.advice, board.banners.withdrawn
  board.notifications, board.advice, board.banners.withdrawn = {}, {}, {}
  wezterm.GLOBAL[SAVED] = wezterm.json_encode(lists.copy(board)) -- Without the copy, a table that occurs twice would become null.
  if M.notifies then
    listing.update(board)
  end

  local awake = M.notifies and options.keep_awake and boards.is_busy(board)
  system.keep_awake(awake)
  watch_hidden(hidden)
  -- A tmux that has been greeted leaves its notices to us.
  local greeting_due = M.notifies and messenger.greet(now, commands) or math.huge
  local deadline = math.min(board.deadline or math.huge, awake and now + POLL_S or math.huge, greeting_due)
  if deadline < math.huge then
    refresh_at(deadline)
  end
  clock.follow_focus(focused)
  if M.notifies and focused and focused ~= marked_window then
    marked_window, commands[#commands + 1] = focused, sway.mark(focused)
  end
  local counts = last_summary and M.summary()
  if first or found or outline() ~= before or counts ~= last_summary then
    last_summary = counts
    mux.redraw_all()
  end
  if wanted then
    overlay.activate(wanted)
    refresh_at(now)
  elseif focus_request and focused and focused == mux.window_of(focus_request.pane) then
    journal.confirm_focus(focus_request.token)
    focus_request = nil
  end
  if M.notifies then
    tell_user(due, advice, withdrawn)
  end
  for _, argv in ipairs(commands) do
    system.spawn(argv)
  end
end

local function on_variable(_, pane, name, value)
  if name == "aw_focus" and journal.claim_focus(value) then
    focus_request = { pane = mux.id(pane), token = value }
    overlay.activate(mux.id(pane))
  elseif name == "aw_deck" then
    overlay.settle()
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

-- Nor does one tell that a pane has closed.
local function has_lost_a_pane()
  for id in pairs(M.board().panes) do
    if not mux.is_open(id) then
      return true
    end
  end
  return false
end

local function on_status(window)
  local tab = window:active_tab()
  local pane = tab and tab:active_pane()
  local switched = pane and has_switched(window:window_id(), pane:pane_id())
  if tab then
    overlay.note_active_tab(window:window_id(), tab:tab_id())
  end
  if switched or not clock.has_started() or workspaces.have_news(M.board()) or has_lost_a_pane() then
    M.refresh()
  end
end

local listening = false

function M.listen()
  if not listening then
    listening = true
    wezterm.on("user-var-changed", on_variable)
    wezterm.on("update-status", on_status)
    workspaces.listen()
    wezterm.on("window-focus-changed", M.refresh)
    wezterm.on("window-config-reloaded", M.refresh)
  end
end

---@param tab any TabInformation
---@return Record[]
function M.shown_in_tab(tab)
  return boards.shown(M.board(), mux.panes_of_tab(tab.tab_id))
end

---@return string
function M.summary()
  last_summary = last_summary or ""
  return summary.of(boards.listed(M.board(), lists.filter(lists.keys(M.board().panes), mux.is_open)))
end

--- It never yields, so format-tab-title can call it.
---@param tab any TabInformation
---@param ignored_variables table<string, boolean>
---@return Badge
function M.badge(tab, ignored_variables)
  local now = mux.now()
  local pane = tab.is_active and tab.active_pane
  M.has_drawn = true
  if pane and (has_switched(tab.window_id, pane.pane_id) or workspaces.have_news(M.board())) then
    refresh_at(now)
  end
  if pane then
    overlay.note_active_tab(tab.window_id, tab.tab_id)
  end
  local pane_ids = mux.panes_of_tab(tab.tab_id)
  local shown, motion = boards.listed(M.board(), pane_ids), clock.animation_of(tab.window_id)
  listing.notice(tab, #pane_ids)
  -- No tab holds the other workspaces, so the one in use points to them.
  table.move(needy_away, 1, tab.is_active and #needy_away or 0, #shown + 1, shown)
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
