-- Decides which episodes are worth a notification, and words it.
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

---@class Notification
---@field pane? string
---@field title string
---@field body string
---@field record? Record a click on the banner goes there
---@field id? string
---@field is_reminder? boolean

---@alias RateLimit {sent: number[], by_place: table<string, number>}

-- This leaves room in a banner's title for what the agent wants.
local BRANCH_WIDTH = 28
-- These follow the name in a title: first in a notification, and then in a reminder.
local ASKS = { permission = { "needs approval", "still needs approval" }, question = { "has a question", "still has a question" } }
local HEADLINES = {
  waiting = { "is waiting for you", "is still waiting for you" },
  error = { "failed", "failed, and not seen" },
  done = { "is done", "is done, and not seen" },
  limited = { "hit a usage limit" },
}

---@param record Record
function M.is_notifiable(record)
  return HEADLINES[record.state] and not record.quiet
end

-- The text becomes an argument of a command, which must not take it for an option.
local function not_an_option(line)
  return line:sub(1, 1) == "-" and " " .. line or line
end

local function notification_of(record, title, ...)
  return { pane = record.pane, title = not_an_option(title), body = not_an_option(text.joined(...)), record = lists.copy(record) }
end

local function name_and_branch(record)
  local name = records.display_name(record)
  return (record.branch == "" or record.branch == name) and name or name .. " (" .. text.cut(record.branch, BRANCH_WIDTH) .. ")"
end

---@param record Record
---@param host_names string[]
---@param is_reminder boolean
---@param now number
---@return Notification
function M.compose(record, host_names, is_reminder, now)
  local name, folder = name_and_branch(record), text.labelled("in", text.first(record.project, records.folder_name(record)))
  local host = lists.has(host_names, record.host) and "" or text.labelled("on", record.host)
  local session, workspace = text.labelled("session", record.session), text.labelled("workspace", record.workspace)
  local notification
  if record.is_lost then
    local title = text.trim_end(("%s to %s %s"):format(record.message, name, host)) .. (is_reminder and ", and not seen" or "")
    notification = notification_of(record, title, folder, workspace)
  else
    local headlines = record.state == "waiting" and ASKS[record.kind] or HEADLINES[record.state]
    local resets = record.state == "limited" and record.resets > 0 and "resets in " .. text.time_left(record.resets - now) or ""
    local worked = record.state == "done" and record.worked > 0 and "worked " .. text.time_past(record.worked) or ""
    local title = name .. " " .. headlines[is_reminder and 2 or 1]
    local task = record.title ~= "" and "“" .. record.title .. "”" or ""
    notification = notification_of(record, title, record.message, resets, worked, task, folder, host, session, workspace)
  end
  notification.is_reminder = is_reminder
  return notification
end

--- Words the news that the desktop has refused a jump to the record's window.
---@param record Record
---@return Notification
function M.refusal(record)
  return notification_of(record, records.display_name(record) .. " is in another window", options.refused_jump)
end

local function address(record)
  return text.labelled("on", record.host), text.labelled("session", record.session), text.labelled("tmux pane", record.inner)
end

---@param record Record
---@return Notification
function M.whereabouts(record)
  return notification_of(record, "aw cannot get to " .. records.display_name(record), address(record))
end

---@param record Record
---@return Notification
function M.departure(record)
  return notification_of(record, records.display_name(record) .. " is no longer there", address(record))
end

--- Returns why the episode will never be notified, or nil if it still may be.
---@param record Record
---@param mark Mark
---@return string|nil
function M.reason_to_hold(record, mark)
  if not options.notices.enabled or not options.notices[record.state] then
    return "switched-off"
  elseif record.state == "done" and record.worked < options.notices.done_worked_s then
    return "too-short"
  end
  return mark.seen and "looked-at" or nil
end

--- A done is notified only after a delay, because the agent may go straight on to a queued prompt.
---@param record Record
---@param mark Mark
function M.earliest_moment(record, mark)
  return record.state == "done" and mark.first + options.notices.done_lasts_s or -math.huge
end

---@param record Record
---@param mark Mark
function M.is_worth_a_reminder(record, mark)
  if options.notices.remind_after_s == 0 or mark.reminded or record.server and record.server.reminds then
    return false
  end
  -- A reminder comes after the notification has been decided on.
  local is_decided = mark.notice == "notified" or mark.notice == "looked-at"
  local is_lit = record.shown == "waiting" or record.shown == "error" or record.shown == "done"
  return is_decided and not record.quiet and is_lit and not M.reason_to_hold(record, mark)
end

---@param rate RateLimit
---@param place string
---@param now number
function M.free_at(rate, place, now)
  local gap = options.notices.pane_gap_s
  rate.sent = lists.filter(rate.sent, function(t)
    return t <= now and now - t < 60
  end)
  for other, t in pairs(rate.by_place) do
    rate.by_place[other] = t <= now and now - t < gap and t or nil
  end
  local full = #rate.sent >= options.notices.max_per_minute
  return math.max(full and rate.sent[1] + 60 or 0, (rate.by_place[place] or -gap) + gap)
end

--- What has no place counts only for the whole terminal.
---@param rate RateLimit
---@param place string
---@param now number
function M.spend(rate, place, now)
  table.insert(rate.sent, now)
  rate.by_place[place] = place ~= "" and now or nil
end

return M
