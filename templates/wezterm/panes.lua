-- Turns one pane's variables into its records.
local connection = require("aw.connection")
local lists = require("aw.lists")
local records = require("aw.records")
local stopwatch = require("aw.stopwatch")
local text = require("aw.text")

local M = {}

---@class Pane
---@field id string
---@field serial integer
---@field staged string an aw_info whose aw_state has not come yet
---@field announced Record[]
---@field server? Server
---@field carrier? string the program that had the foreground when the announced records came
---@field at_prompt? boolean a shell's prompt clears `running` and then aw_state; a producer that leaves clears only aw_state
---@field ended? Record what a producer has left behind, which stays when aw_state is cleared
---@field attention? Record
---@field running? Record
---@field spinner? Record
---@field command string the last one that ran
---@field command_watch Stopwatch
---@field watches table<string, Stopwatch> one for each pane of a tmux, or one under ""

---@param id string
---@return Pane
function M.new(id)
  return { id = id, serial = 0, staged = "", announced = {}, command = "", command_watch = { total = 0 }, watches = {} }
end

--- Makes a record this pane's. One with no episode gets a new one, or that of the record that it continues.
---@param pane Pane
---@param record Record
---@param continues? Record
function M.adopt(pane, record, continues)
  record.pane = pane.id
  if record.episode == "" then
    pane.serial = pane.serial + 1
    record.episode = continues and continues.episode or "~" .. pane.serial
  end
  return record
end

local function identity(record)
  return record.server and table.concat({ record.inner, record.state, record.since }, " ")
end

local function replace(pane, announced, now)
  -- A snapshot repeats the panes that have not changed.
  local before, states = {}, {}
  for _, record in ipairs(pane.announced) do
    before[identity(record) or record] = record
  end
  for _, record in ipairs(announced) do
    M.adopt(pane, record, before[identity(record)])
    states[record.inner] = states[record.inner] or record.state
    pane.watches[record.inner] = pane.watches[record.inner] or { total = 0 }
  end
  for inner, watch in pairs(pane.watches) do
    stopwatch.follow(watch, states[inner], now)
    if not states[inner] and stopwatch.read(watch, now) == 0 then
      pane.watches[inner] = nil
    end
  end
  for _, record in ipairs(announced) do
    record.worked = record.worked > 0 and record.worked or stopwatch.read(pane.watches[record.inner], now)
  end
  pane.announced = announced
end

local function announce(pane, state, context, now)
  local info = records.parse_info(pane.staged)
  local stated = records.parse_state(info.state)
  local has_ended = stated and info.ended == true
  local lost = pane.at_prompt and (has_ended or not state) and connection.lost(pane.announced, pane.carrier, context)
  if lost then
    -- This says more than the shell's own record of an ssh that has failed.
    pane.ended, state, info = M.adopt(pane, lost), nil, {}
  elseif has_ended and not state then
    pane.ended = M.adopt(pane, records.read(stated, info, now))
  end
  info = stated == state and info or {}
  pane.staged, pane.server = "", records.read_server(info)
  local announced = records.read_snapshot(pane.server, state and info.panes, now)
  if state then
    announced[1] = announced[1] or records.read(state, info, now)
    pane.ended = announced[1].ended and not announced[1].server and announced[1] or nil
  end
  for _, record in ipairs(records.read_snapshot(pane.server, info.others, now)) do
    announced[#announced + 1], record.elsewhere, record.visible = record, true, false
  end
  replace(pane, announced, now)
end

local function is_on(value)
  return value ~= "" and value ~= "0"
end

local function finished(pane, context, now)
  local worked = stopwatch.read(pane.command_watch, now)
  -- An aw that is still running is the `aw var` that sets the variable.
  local name = worked > 0 and not (pane.running and pane.command == "aw") and pane.command or ""
  -- The folder that the terminal knows of an ssh is the one on this machine.
  local folder = context.program ~= "ssh" and text.one_line(context.folder, 512) or ""
  return M.adopt(pane, records.plain("done", { name = name, cwd = folder, worked = worked, variable = "attention" }))
end

---@param pane Pane
---@param name string
---@param value string
---@param context Context
---@param now number
function M.set(pane, name, value, context, now)
  if name == "aw_info" then
    pane.staged, pane.ended = value, value ~= "" and pane.ended or nil
  elseif name == "aw_state" then
    announce(pane, records.parse_state(value), context, now)
    pane.carrier, pane.at_prompt = context.program, nil
  elseif name == "attention" then
    pane.attention = text.one_line(value, 8) == "1" and finished(pane, context, now) or nil
  elseif name == "running" then
    local command = text.one_line(value, 64)
    pane.running = is_on(command) and M.adopt(pane, records.plain("running", { name = command, variable = name })) or nil
    pane.command, pane.at_prompt = pane.running and command or pane.command, not pane.running
  elseif name == "spinner" then
    local frame = text.one_line(value, 8)
    pane.spinner = is_on(frame) and M.adopt(pane, records.plain("working", { frame = frame, variable = name }), pane.spinner) or nil
  end
  if name == "running" or name == "spinner" then
    stopwatch.follow(pane.command_watch, (pane.running or pane.spinner) and "running", now)
  end
end

---@param pane Pane
---@return Record[]
function M.records(pane)
  local all = { table.unpack(pane.announced) }
  local has_own = all[1] and not all[1].elsewhere -- Those of other sessions come last.
  for _, slot in ipairs(has_own and { "attention", "spinner" } or { "ended", "attention", "spinner", "running" }) do
    all[#all + 1] = pane[slot]
  end
  return all
end

--- Returns the pane of its tmux that has the keys, if that has a record. An old tmux may make it seem like several.
---@param pane Pane
---@return string[]
function M.inner_panes_in_use(pane)
  local in_use = {}
  for _, record in ipairs(pane.announced) do
    in_use[record.inner] = in_use[record.inner] or record.server and records.is_in_use(record) or nil
  end
  return lists.keys(in_use)
end

--- Tells whether its tmux has gone to a pane. Of one with no record left, that is taken on trust.
---@param pane Pane
---@param inner string
function M.has_arrived(pane, inner)
  return lists.has(M.inner_panes_in_use(pane), inner) or not lists.find(pane.announced, function(record)
    return record.inner == inner
  end)
end

return M
