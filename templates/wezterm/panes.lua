-- Turns one pane's variables into its records.
local records = require("aw.records")
local stopwatch = require("aw.stopwatch")
local text = require("aw.text")

local M = {}

---@class Pane
---@field id string
---@field serial integer
---@field staged string an aw_info whose aw_state has not come yet
---@field announced Record[]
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

local function announce(pane, state, now)
  local info = records.parse_info(pane.staged)
  local stated = records.parse_state(info.state)
  pane.staged = ""
  if state then
    info = stated == state and info or {}
    local announced = records.read_snapshot(info, now)
    announced[1] = announced[1] or records.read(state, info, now)
    replace(pane, announced, now)
    pane.ended = announced[1].ended and not announced[1].server and announced[1] or nil
    return
  end
  if stated and info.ended == true then
    pane.ended = M.adopt(pane, records.read(stated, info, now))
  end
  replace(pane, {}, now)
end

local function is_on(value)
  return value ~= "" and value ~= "0"
end

local function finished(pane, now)
  local worked = stopwatch.read(pane.command_watch, now)
  return M.adopt(pane, records.plain("done", { name = worked > 0 and pane.command or "", worked = worked, variable = "attention" }))
end

---@param pane Pane
---@param name string
---@param value string
---@param now number
function M.set(pane, name, value, now)
  if name == "aw_info" then
    pane.staged, pane.ended = value, value ~= "" and pane.ended or nil
  elseif name == "aw_state" then
    announce(pane, records.parse_state(value), now)
  elseif name == "attention" then
    pane.attention = text.one_line(value, 8) == "1" and finished(pane, now) or nil
  elseif name == "running" then
    local command = text.one_line(value, 64)
    pane.running = is_on(command) and M.adopt(pane, records.plain("running", { name = command, variable = name })) or nil
    pane.command = pane.running and command or pane.command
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
  for _, slot in ipairs(all[1] and { "attention", "spinner" } or { "ended", "attention", "spinner", "running" }) do
    all[#all + 1] = pane[slot]
  end
  return all
end

return M
