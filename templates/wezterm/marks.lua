-- Remembers what has been seen and notified. There is one mark for each episode, which is one stay of a pane in one state.
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

-- An episode id of this length is taken to be unique, so it is known again in another pane or after a restart.
local UNIQUE_ID = 10
local MAX_MARKS = 250

---@class Mark
---@field first number when the episode arrived
---@field used number when a pane last showed it
---@field seen? boolean
---@field unread? boolean
---@field awaits_leaving? boolean the user has marked the pane unread, and has not looked away since
---@field looked_since? number
---@field seen_in_tmux? boolean what tmux last said, so that only a change there overrules what the user has done here
---@field unread_in_tmux? boolean likewise
---@field notice? string "notified", or the reason why the notification was held back
---@field repeated? boolean
---@field reminded? boolean

---@param record Record
function M.key(record)
  local scope = utf8.len(record.episode) >= UNIQUE_ID and "" or records.place(record)
  return scope .. " " .. record.state .. " " .. record.episode
end

---@param record Record
---@param mark Mark
function M.ends_when_seen(record, mark)
  return options.states[record.state].until_seen or mark.unread
end

---@param record Record
---@param mark Mark
function M.shown_state(record, mark)
  if mark.seen and M.ends_when_seen(record, mark) then
    return record.of_agent and "idle" or ""
  end
  return mark.unread and record.state == "idle" and "done" or record.state
end

---@param all table<string, Mark>
---@param record Record
---@param now number
---@return Mark
function M.of(all, record, now)
  local key = M.key(record)
  all[key] = all[key] or { first = now }
  all[key].used = now
  return all[key]
end

--- Takes in a line of the journal, which tmux, aw focus and other terminals write too.
---@param all table<string, Mark>
---@param line table
---@param now number
function M.learn(all, line, now)
  local record = { state = text.one_line(line.state, 16), episode = text.one_line(line.episode, 80) }
  if utf8.len(record.episode) < UNIQUE_ID then
    return
  end
  if record.episode:find(":reset$") then
    record.state = "done" -- A limit that has reset is a done here, whatever state the writer of the line gave it.
  end
  if line.event == "notified" then
    M.of(all, record, now).notice = "notified"
  elseif line.event == "reminded" then
    M.of(all, record, now).reminded = true
  elseif line.event == "seen" or line.event == "unread" then
    local mark = M.of(all, record, now)
    mark.seen, mark.unread = line.event == "seen", line.event == "unread"
  end
end

--- Forgets the oldest episodes that no pane shows.
---@param all table<string, Mark>
---@param live Record[]
function M.prune(all, live)
  local kept, past = {}, {}
  for _, record in ipairs(live) do
    kept[M.key(record)] = true
  end
  for key in pairs(all) do
    past[#past + 1] = not kept[key] and key or nil
  end
  if #past > 2 * MAX_MARKS then
    past = lists.sorted(past, function(key)
      return { all[key].used, key }
    end)
    for i = 1, #past - MAX_MARKS do
      all[past[i]] = nil
    end
  end
end

return M
