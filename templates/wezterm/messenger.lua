-- Talks to the tmux in a pane: by a command if it runs on this machine, and by its private keys wherever it runs.
-- Starting a program yields, so a command is only added to a list, which the caller runs.
local clock = require("aw.clock")
local lists = require("aw.lists")
local mux = require("aw.mux")
local records = require("aw.records")
local tmux = require("aw.tmux")

local M = { BACK_KEY = "<:" }

local HELLO_KEY = "<="
local EVENT_KEYS = { seen = "<;", unread = "<<" }
-- tmux takes keys that come close together for a paste.
local KEY_GAP_S = 0.1
local GREETING_GAP_S, MAX_GREETINGS = 5, 3

--- What has been sent to one pane, and what waits to be.
---@class Line
---@field keys string[]
---@field next_key number
---@field next_greeting number
---@field greeted? string names the tmux client that has not yet shown that it has heard
---@field greetings integer

---@type table<string, Line>
local lines = {}
local board

local function line_of(id)
  lines[id] = lines[id] or { keys = {}, next_key = 0, next_greeting = 0, greetings = 0 }
  return lines[id]
end

-- A pane on its main screen runs no tmux, whatever its variables say.
local function prefix_of(id)
  local server = board.panes[id] and board.panes[id].server
  return server and server.keys and mux.is_alternate(id) and "\27[=" .. server.keys or nil
end

local send_keys

local send_keys_at = clock.alarm(function()
  send_keys()
end)

function send_keys()
  local now = mux.now()
  for _, id in ipairs(lists.keys(lines)) do
    local line = lines[id]
    if line.keys[1] and now >= line.next_key then
      local key, prefix = table.remove(line.keys, 1), prefix_of(id)
      line.next_key = now + KEY_GAP_S
      -- tmux may have left while the key waited.
      if prefix and key:sub(1, #prefix) == prefix then
        mux.type_into(id, key)
      end
    end
    if line.keys[1] then
      send_keys_at(line.next_key)
    end
  end
end

---@param current Board
function M.serve(current)
  board = current
end

--- Tells whether the pane takes private keys.
---@param id string
---@param suffix string|nil
---@return boolean
function M.press(id, suffix)
  local prefix = suffix and prefix_of(id)
  if prefix then
    table.insert(line_of(id).keys, prefix .. suffix .. "~")
    send_keys()
  end
  return prefix ~= nil
end

--- Keeps tmux's own status line in step with what has been seen here.
---@param entries JournalEntry[]
---@param commands string[][]
function M.tell(entries, commands)
  local pressed = {}
  for _, entry in ipairs(entries) do
    local record, key = entry.record, entry.record.server and EVENT_KEYS[entry.event]
    local command = key and tmux.tell(record, entry.event, board.host_names)
    -- The key marks the pane that is in front, and the deck can mark any other.
    local key_fits = key and (entry.event == "seen" or records.is_in_use(record))
    if command then
      table.insert(commands, command)
    elseif key_fits and not pressed[record.pane .. key] then
      pressed[record.pane .. key] = true
      M.press(record.pane, key)
    end
  end
end

local function greet(id, now, commands)
  local line, server = line_of(id), board.panes[id].server
  local client = server and server.greet and (server.keys or "") .. " " .. server.client or nil
  if client ~= line.greeted then
    line.greeted, line.greetings = client, 0
  end
  if client and line.greetings < MAX_GREETINGS and now >= line.next_greeting then
    line.greetings, line.next_greeting = line.greetings + 1, now + GREETING_GAP_S
    local command = tmux.hello(server, board.host_names)
    if command then
      table.insert(commands, command)
    else
      M.press(id, HELLO_KEY)
    end
  end
  return client and line.greetings < MAX_GREETINGS and line.next_greeting or math.huge
end

--- Answers each tmux that asks whether this terminal has glue, and returns when to do so again.
---@param now number
---@param commands string[][]
---@return number
function M.greet(now, commands)
  local due = math.huge
  for id in pairs(lines) do
    lines[id] = board.panes[id] and lines[id]
  end
  for _, id in ipairs(lists.keys(board.panes)) do
    if board.panes[id].server or lines[id] then
      due = math.min(due, greet(id, now, commands))
    end
  end
  return due
end

return M
