-- The board holds every pane's records, and decides what is shown, seen and notified. It knows nothing of WezTerm.
local banners = require("aw.banners")
local lists = require("aw.lists")
local marks = require("aw.marks")
local notices = require("aw.notices")
local options = require("aw.options")
local panes = require("aw.panes")
local records = require("aw.records")

local M = {}

-- Timers stand still while the machine sleeps, so a far deadline is approached in steps.
local LONGEST_WAIT_S = 60
-- The banner that says why the user has not arrived somewhere has this place.
local ADVICE = "advice"

---@alias JournalEntry {record: Record, event: string, reason?: string}

--- The board is plain data, so that it can outlive a reload as JSON.
--- After each update, the caller acts on `notifications`, `advice`, `entries` and `banners.withdrawn`, and empties them.
--- It updates again at `deadline`.
---@class Board
---@field host_names string[] all that this machine has had, with the present one last; a Mac's name follows its network
---@field panes table<string, Pane>
---@field marks table<string, Mark>
---@field rate RateLimit
---@field delayed table<string, Record> the dones that have not yet lasted long enough for a notification
---@field notifications Notification[]
---@field advice Notification[] these answer what the user has just done, so they are always banners
---@field banners Banners
---@field entries JournalEntry[]
---@field deadline? number

--- Returns a board with the fields of a saved one, which may be of another release. A missing field starts empty.
---@param saved table
---@return Board
function M.new(saved)
  saved.rate, saved.banners = saved.rate or { sent = {}, by_place = {} }, saved.banners or banners.new()
  for _, field in ipairs({ "host_names", "panes", "marks", "delayed", "notifications", "advice", "entries" }) do
    saved[field] = saved[field] or {}
  end
  return saved
end

---@param board Board
---@param name string
function M.learn_host_name(board, name)
  board.host_names = lists.filter(board.host_names, function(other)
    return other ~= name
  end)
  table.insert(board.host_names, name)
end

---@param board Board
---@param id string
---@return Pane
function M.pane(board, id)
  board.panes[id] = board.panes[id] or panes.new(id)
  return board.panes[id]
end

local function add_entry(board, record, event, reason)
  table.insert(board.entries, { record = record, event = event, reason = reason })
end

---@param board Board
---@param id string
---@param name string
---@param value string
---@param context Context
---@param now number
function M.set(board, id, name, value, context, now)
  local pane = M.pane(board, id)
  panes.set(pane, name, value, context, now)
  for _, record in ipairs(panes.records(pane)) do
    -- The bar may be drawn before the next update.
    record.shown = marks.shown_state(record, marks.of(board.marks, record, now))
  end
  for _, record in ipairs(name == "aw_state" and pane.announced or {}) do
    local mark = marks.of(board.marks, record, now)
    if mark.notice == "notified" and not mark.repeated then
      mark.repeated = true
      add_entry(board, record, "held", "same-episode")
    end
  end
end

local function all_records(board, ids)
  local all = {}
  for _, id in ipairs(ids) do
    local some = board.panes[id] and panes.records(board.panes[id]) or {}
    table.move(some, 1, #some, #all + 1, all)
  end
  return all
end

local function select_shown(board, ids, with_others)
  local shown = {}
  for _, id in ipairs(ids) do
    for _, record in ipairs(board.panes[id] and panes.records(board.panes[id]) or {}) do
      shown[#shown + 1] = record.shown ~= "" and (with_others or not record.elsewhere) and record or nil
    end
  end
  return shown
end

--- Returns the panes' own records that show something.
---@param board Board
---@param ids string[]
---@return Record[]
function M.shown(board, ids)
  return select_shown(board, ids, false)
end

--- Returns those, and also the records of other sessions that the panes hold.
---@param board Board
---@param ids string[]
---@return Record[]
function M.listed(board, ids)
  return select_shown(board, ids, true)
end

---@param board Board
function M.is_busy(board)
  return lists.find(M.listed(board, lists.keys(board.panes)), function(record)
    return records.is_busy(record.shown)
  end) ~= nil
end

--- Tells a pane's records the name of its workspace, or nil while that is on the screen.
---@param board Board
---@param id string
---@param workspace string|nil
function M.set_workspace(board, id, workspace)
  for _, record in ipairs(all_records(board, { id })) do
    record.workspace = workspace
  end
end

--- Returns the record that now stands for a pane inside tmux, which may have moved to another client, or nil if it has gone.
---@param board Board
---@param old Record
---@return Record|nil
function M.current(board, old)
  if not old.server then
    return old
  end
  for _, id in ipairs({ old.pane, table.unpack(lists.keys(board.panes)) }) do
    local there = lists.filter(all_records(board, { id }), function(record)
      local server = record.server
      return server and server.host == old.server.host and server.socket == old.server.socket and record.inner == old.inner
    end)
    if there[1] then
      return lists.find(there, function(record)
        return marks.key(record) == marks.key(old)
      end) or there[1]
    end
  end
  return nil
end

---@param board Board
---@param id string
---@param now number
function M.mark_unread(board, id, now)
  local pane, taken = M.pane(board, id), {}
  local resting = lists.filter(panes.records(pane), function(record)
    local wanted = records.is_in_use(record) and M.is_resting(record) and not taken[record.inner]
    taken[record.inner] = taken[record.inner] or wanted
    return wanted
  end)
  if #resting == 0 then
    pane.attention = panes.adopt(pane, records.plain("done", { quiet = true }))
    resting = { pane.attention }
  end
  for _, record in ipairs(resting) do
    M.light(board, record, now)
  end
end

--- Only such a record can be marked unread.
---@param record Record
function M.is_resting(record)
  return record.state == "done" or record.state == "error" or record.state == "idle"
end

---@param board Board
---@param record Record
---@param now number
function M.light(board, record, now)
  local mark = marks.of(board.marks, record, now)
  mark.seen, mark.unread, mark.awaits_leaving = false, true, true
  add_entry(board, record, "unread")
end

---@param board Board
---@param id string
---@param now number
function M.test_notification(board, id, now)
  if options.notices.enabled and notices.free_at(board.rate, "test", now) <= now then
    notices.spend(board.rate, "test", now)
    table.insert(board.notifications, { pane = id, title = "aw test notice", body = "Notices reach you." })
  end
end

---@param board Board
---@param advice Notification
function M.advise(board, advice)
  advice.id = banners.add(board.banners, ADVICE)
  table.insert(board.advice, advice)
end

---@param board Board
function M.withdraw_advice(board)
  banners.withdraw(board.banners, ADVICE)
end

-- Tells whether the moment has come. If it has not, the board asks for an update then.
local function reached(board, moment, now)
  if moment > now then
    board.deadline = math.min(board.deadline or moment, moment, now + LONGEST_WAIT_S)
  end
  return moment <= now
end

-- Turns a limit that has reset into a done. If the wrapper notices first, it announces idle with the limit's `until`.
local function expire(board, record, now)
  local state = record.resets > 0 and record.state
  if state == "idle" or state == "limited" and reached(board, record.resets, now) then
    record.episode = record.episode .. ":reset"
    record.state, record.since, record.quiet, record.message = "done", record.resets, true, "the limit has reset"
  end
end

local function see(board, record, mark, looked, now)
  if record.server and record.seen_in_tmux ~= (mark.seen_in_tmux or false) then
    mark.seen, mark.seen_in_tmux = record.seen_in_tmux, record.seen_in_tmux
  end
  if record.server and (record.unread_in_tmux or false) ~= (mark.unread_in_tmux or false) then
    mark.unread, mark.awaits_leaving, mark.unread_in_tmux = record.unread_in_tmux, record.unread_in_tmux, record.unread_in_tmux
    mark.seen = mark.seen and not mark.unread
  end
  mark.awaits_leaving = looked and mark.awaits_leaving or nil
  if not looked or mark.awaits_leaving or mark.seen or not marks.ends_when_seen(record, mark) then
    mark.looked_since = nil
    return
  end
  mark.looked_since = mark.looked_since or now
  if reached(board, mark.looked_since + options.seen.delay_ms / 1000, now) then
    mark.seen, mark.unread = true, false
    add_entry(board, record, "seen")
  end
end

local function hold(board, record, mark, reason)
  if mark.notice ~= reason then
    mark.notice = reason
    add_entry(board, record, "held", reason)
  end
end

local function send(board, record, event, now)
  local notification = notices.compose(record, board.host_names, event == "reminded", now)
  if #options.notices.command == 0 then
    notification.id = banners.add(board.banners, records.place(record), marks.key(record), record.server ~= nil)
  end
  table.insert(board.notifications, notification)
  add_entry(board, record, event)
end

local function remind(board, record, mark, now)
  if reached(board, mark.first + options.notices.remind_after_s, now) and reached(board, notices.free_at(board.rate, "", now), now) then
    mark.reminded = true
    notices.spend(board.rate, "", now)
    send(board, record, "reminded", now)
  end
end

local function notify(board, record, mark, looked, now)
  local reason = notices.reason_to_hold(record, mark)
  if record.notified_before then
    mark.notice, mark.repeated = "notified", true
    add_entry(board, record, "held", "same-episode")
  elseif reason then
    hold(board, record, mark, reason)
  elseif not reached(board, notices.earliest_moment(record, mark), now) then
    board.delayed[marks.key(record)] = record
  elseif looked then
    hold(board, record, mark, "looked-at")
  elseif not reached(board, notices.free_at(board.rate, records.place(record), now), now) then
    hold(board, record, mark, "rate-limit")
  else
    mark.notice = "notified"
    notices.spend(board.rate, records.place(record), now)
    send(board, record, "notified", now)
  end
end

---@param board Board
---@param looked_at table<string, boolean> by pane
---@param now number
function M.update(board, looked_at, now)
  local live, delayed, lasting = all_records(board, lists.keys(board.panes)), board.delayed, {}
  board.deadline, board.delayed = nil, {}
  for _, record in ipairs(live) do
    expire(board, record, now)
    local mark = marks.of(board.marks, record, now)
    local looked = looked_at[record.pane] and record.visible and (options.seen.scope == "tab" or not record.beside)
    see(board, record, mark, looked, now)
    record.shown = marks.shown_state(record, mark)
    if notices.is_notifiable(record) and (not mark.notice or mark.notice == "rate-limit") then
      notify(board, record, mark, looked, now)
    end
    -- The user may have walked away from the pane that has the focus, so that holds no reminder back.
    if notices.is_worth_a_reminder(record, mark) then
      remind(board, record, mark, now)
    end
    local key = marks.key(record)
    delayed[key], lasting[key] = nil, lasting[key] or record.shown == record.state
  end
  for _, key in ipairs(lists.keys(delayed)) do
    hold(board, delayed[key], marks.of(board.marks, delayed[key], now), "too-short")
  end
  banners.keep_only(board.banners, lasting, now, function(moment)
    return reached(board, moment, now)
  end)
  marks.prune(board.marks, live)
end

return M
