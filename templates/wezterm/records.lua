-- Reads aw_state and aw_info into records.
local wezterm = require("wezterm")
local options = require("aw.options")
local text = require("aw.text")

local M = {}

local MAX_VALUE = 16 * 1024
local MAX_RECORDS = 200
local MAX_LIMIT_S = 400 * 86400
local MAX_MESSAGE = 1000
local MAX_KEY = 40

--- The tmux that sent a snapshot.
---@class Server
---@field host string
---@field socket string
---@field client string
---@field keys? string its private keys begin with this, if it has bound any
---@field greet? boolean it has not yet heard that this terminal has glue
---@field reminds? boolean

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
---@field server? Server
---@field inner string the id of the pane inside tmux
---@field visible boolean
---@field seen_in_tmux? boolean
---@field unread_in_tmux? boolean
---@field elsewhere? boolean it is in a session that no client shows
---@field session? string
---@field workspace? string the name of its pane's workspace, while that is not on the screen
---@field key? string this ends the private key that goes to its pane
---@field beside? boolean it is on tmux's screen, but another pane has the keys
---@field notified_before? boolean
---@field is_lost? boolean the glue has made it, for agents to which the connection has dropped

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
  record.cwd, record.message = text.one_line(info.cwd, 512), text.one_line(info.message, MAX_MESSAGE)
  for _, label in ipairs({ "episode", "agent", "name", "host", "title", "project", "branch", "kind" }) do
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

-- A private key holds no digit, letter or Enter, so a forged one can never answer a dialog.
local function read_key(value)
  return type(value) == "string" and #value <= MAX_KEY and value:match("^[:;<=>]+$") or nil
end

local function is_list(value)
  return type(value) == "table" and (value[1] ~= nil or type(next(value)) ~= "string")
end

--- Returns nil if the aw_info is not a snapshot from tmux.
---@param info table
---@return Server|nil
function M.read_server(info)
  if not is_list(info.panes) and not is_list(info.others) and info.greet ~= true then
    return nil
  end
  return {
    host = text.one_line(info.host, 64),
    socket = text.one_line(info.socket, 512),
    client = text.one_line(info.client, 64),
    keys = read_key(info.keys),
    greet = info.greet == true,
    reminds = info.reminds == true,
  }
end

--- Returns the records in one of a snapshot's two lists.
---@param server Server|nil
---@param entries any
---@param now number
---@return Record[]
function M.read_snapshot(server, entries, now)
  local found = {}
  for i = 1, server and type(entries) == "table" and MAX_RECORDS or 0 do
    local entry = entries[i]
    local state = type(entry) == "table" and M.parse_state(entry.state)
    if state then
      local record = M.read(state, entry, now)
      record.server, record.inner, record.key = server, text.one_line(entry.id, 16), read_key(entry.key)
      record.host, record.session = text.first(record.host, server.host), text.one_line(entry.session, 64)
      record.visible, record.beside = entry.visible == true, entry.beside == true
      record.seen_in_tmux, record.unread_in_tmux = entry.seen == true, entry.unread == true
      record.notified_before = entry.notified == true
      local frame = state == "working" and text.one_line(entry.frame, 8) or ""
      record.frame = frame ~= "" and frame or nil
      -- tmux sends the variable attention as a done with no agent, and the variable spinner as a working with a frame.
      record.of_agent = record.of_agent and not record.frame and (state ~= "done" or record.agent ~= "")
      found[#found + 1] = record
    end
  end
  return found
end

--- Tells whether the record's pane would get the keys, if the terminal's pane did.
---@param record Record
function M.is_in_use(record)
  return record.visible and not record.beside
end

---@param record Record
function M.display_name(record)
  return text.first(record.name, record.agent, record.of_agent and "agent" or "shell")
end

--- Returns the 2 of claude-2, and "" for any other sort of name.
---@param record Record
function M.name_number(record)
  local kind, number = record.name:match("^(.*)%-(%d+)$")
  return kind == record.agent and number or ""
end

--- Returns the name, unless it is one that aw makes up, such as claude or claude-2.
---@param record Record
function M.given_name(record)
  return (record.name == record.agent or M.name_number(record) ~= "") and "" or record.name
end

---@param record Record
function M.folder_name(record)
  return record.cwd:match("([^/]+)/*$") or ""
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
