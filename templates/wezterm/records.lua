-- Reads aw_state and aw_info into records.
local wezterm = require("wezterm")
local options = require("aw.options")
local text = require("aw.text")

local M = {}

local MAX_VALUE = 16 * 1024
local MAX_RECORDS = 200
local MAX_LIMIT_S = 400 * 86400

--- One state that a pane reports. A pane that runs tmux has records for each pane inside it.
--- A record also has the fields of aw_info, with "" or 0 for those that are missing.
---@class Record
---@field state string
---@field resets integer aw_info's `until`
---@field frame? string the glyph of a producer that animates itself, which is drawn in place of our spinner
---@field of_agent boolean once it has been seen, a running agent's record shows as idle, and any other as nothing
---@field quiet? boolean a quiet record is never notified
---@field variable? string "running", "attention" or "spinner", for a record that came from one of those
---@field pane string
---@field shown string the state to draw, given what has been seen; it is empty for nothing
---@field server? {host: string, socket: string, client: string} the tmux that sent it
---@field inner string the id of the pane inside tmux
---@field visible boolean
---@field seen_in_tmux? boolean
---@field unread_in_tmux? boolean

---@param word any
---@return string|nil
function M.parse_state(word)
  return options.words[text.one_line(word, 32):lower()]
end

---@param json string
---@return table
function M.parse_info(json)
  local ok, info = pcall(wezterm.json_parse, #json <= MAX_VALUE and json or "")
  return ok and type(info) == "table" and info or {}
end

---@param state string
---@param info table
---@param now number
---@return Record
function M.read(state, info, now)
  local record = { state = state, shown = "", inner = "", visible = true }
  record.cwd, record.message = text.one_line(info.cwd, 512), text.one_line(info.message, 200)
  for _, label in ipairs({ "episode", "agent", "name", "host", "kind" }) do
    record[label] = text.one_line(info[label], 64)
  end
  for _, number in ipairs({ "since", "worked", "background" }) do
    record[number] = text.whole(info[number])
  end
  local resets = text.whole(info["until"])
  record.resets = resets <= now + MAX_LIMIT_S and resets or 0
  record.fresh, record.ended = info.fresh == true, info.ended == true
  record.of_agent = not record.ended and state ~= "running"
  return record
end

--- Returns a record for a variable other than aw_state.
---@param state string
---@param fields table
---@return Record
function M.plain(state, fields)
  local record = M.read(state, {}, 0)
  record.of_agent = false
  for name, value in pairs(fields) do
    record[name] = value
  end
  return record
end

--- Returns the records of the panes inside a tmux, or none if the aw_info is not a snapshot from tmux.
---@param info table
---@param now number
---@return Record[]
function M.read_snapshot(info, now)
  local found = {}
  for i = 1, type(info.panes) == "table" and MAX_RECORDS or 0 do
    local entry = info.panes[i]
    local state = type(entry) == "table" and M.parse_state(entry.state)
    if state then
      local record = M.read(state, entry, now)
      record.server = {
        host = text.one_line(info.host, 64),
        socket = text.one_line(info.socket, 512),
        client = text.one_line(info.client, 64),
      }
      record.inner, record.host = text.one_line(entry.id, 16), text.first(record.host, record.server.host)
      record.visible, record.seen_in_tmux = entry.visible == true, entry.seen == true
      record.unread_in_tmux = entry.unread == true
      local frame = state == "working" and text.one_line(entry.frame, 8) or ""
      record.frame = frame ~= "" and frame or nil
      -- tmux sends the variable attention as a done with no agent, and the variable spinner as a working with a frame.
      record.of_agent = record.of_agent and not record.frame and (state ~= "done" or record.agent ~= "")
      found[#found + 1] = record
    end
  end
  return found
end

---@param record Record
function M.display_name(record)
  return text.first(record.name, record.agent, record.of_agent and "agent" or "shell")
end

---@param record Record
function M.place(record)
  return record.pane .. " " .. record.inner
end

---@param record Record
function M.rank(record)
  return options.states[record.shown].rank
end

---@param record Record
function M.need(record)
  return options.states[record.shown].need
end

---@param state string|nil
function M.is_busy(state)
  return state == "working" or state == "running"
end

return M
