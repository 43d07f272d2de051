-- Decides which episodes are worth a notification, and words it.
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

---@alias Notification {pane: string, title: string, body: string}
---@alias RateLimit {sent: number[], by_place: table<string, number>}

local ASKS = { permission = "needs approval", question = "has a question" }
local HEADLINES = { waiting = "is waiting for you", error = "failed", limited = "hit a usage limit", done = "is done" }

---@param record Record
function M.is_notifiable(record)
  return HEADLINES[record.state] and not record.quiet
end

-- The text becomes an argument of a command, which must not take it for an option.
local function not_an_option(line)
  return line:sub(1, 1) == "-" and " " .. line or line
end

---@param record Record
---@param host_names string[]
---@param now number
---@return Notification
function M.compose(record, host_names, now)
  local folder = record.cwd:match("([^/]+)/*$")
  local details = lists.filter({
    record.message,
    record.state == "limited" and record.resets > 0 and "resets in " .. text.time_left(record.resets - now) or "",
    record.state == "done" and record.worked > 0 and "worked " .. text.time_past(record.worked) or "",
    folder and "in " .. folder or "",
    record.host ~= "" and not lists.has(host_names, record.host) and "on " .. record.host or "",
  }, function(detail)
    return detail ~= ""
  end)
  local headline = record.state == "waiting" and ASKS[record.kind] or HEADLINES[record.state]
  local title = records.display_name(record) .. " " .. headline
  return { pane = record.pane, title = not_an_option(title), body = not_an_option(table.concat(details, ", ")) }
end

--- Words the news that the desktop has refused a jump to the record's window.
---@param record Record
---@return Notification
function M.refusal(record)
  return { pane = record.pane, title = not_an_option(records.display_name(record) .. " is in another window"), body = options.refused_jump }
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

---@param rate RateLimit
---@param place string
---@param now number
function M.spend(rate, place, now)
  table.insert(rate.sent, now)
  rate.by_place[place] = now
end

return M
