-- Reads aw_state and aw_info into records.
local wezterm = require("wezterm")
local options = require("aw.options")
local text = require("aw.text")

local M = {}

local MAX_VALUE = 16 * 1024
local MAX_RECORDS = 200
local MAX_LIMIT_S = 400 * 86400

--- One thing that a pane has to say. A pane that runs tmux has one or two for each pane inside.
--- It also has the fields of aw_info, with "" or 0 for those that are missing.
---@class Record
---@field state string
---@field resets integer aw_info's `until`
---@field frame? string drawn as it is, in place of the spinner
---@field of_agent boolean else of a command, or of an agent that has left: nothing remains once it is seen
---@field quiet? boolean never worth a notice
---@field pane string
---@field shown string the state to draw, given what has been seen; empty for none
---@field server? {host: string, socket: string, client: string} the tmux that sent it
---@field inner string the tmux pane's id
---@field visible boolean
---@field seen_in_tmux? boolean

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

--- A record that came by another variable than aw_state.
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

--- The records of the panes inside tmux; none if this is no snapshot.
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
      -- A shell's attention travels as a done with no agent.
      record.of_agent = record.of_agent and (state ~= "done" or record.agent ~= "")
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
