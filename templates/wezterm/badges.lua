-- Sums up a tab's records as its badge: the glyph, countdown, chips and pointer that are drawn before its title.
local animation = require("aw.animation")
local chips = require("aw.chips")
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

--- A badge is a list of pieces. A piece with no look has the title's colour.
---@alias Badge {text: string, look?: string}[]

---@param record Record
function M.look(record)
  return record.shown == "idle" and record.fresh and "fresh" or record.shown
end

---@param record Record
function M.still_glyph(record)
  return record.frame or options.looks[M.look(record)].frames[1]
end

local function moving_glyph(record, motion, now)
  local frames = options.looks[M.look(record)].frames
  if record.frame or #frames == 1 or options.tabs.spinner_ms == 0 then
    return M.still_glyph(record)
  end
  return frames[animation.spinner_frame(motion, now) % #frames + 1]
end

local function countdown(record, motion, now)
  if record.shown ~= "limited" or record.resets <= now then
    return ""
  end
  animation.count_down(motion, record.resets - now, now)
  return text.time_left(record.resets - now)
end

local function by_rank(all)
  return lists.sorted(all, function(record)
    return { -records.rank(record) }
  end)
end

-- If not all agents fit, those of the highest rank are kept, in the order of their panes.
local function add_chips(badge, shown, motion, now)
  local agents = lists.filter(shown, function(record)
    return record.of_agent
  end)
  if #agents < 2 then
    return
  end
  local fits = {}
  for i, record in ipairs(by_rank(agents)) do
    fits[record] = i <= options.tabs.max_chips
  end
  local kept = lists.filter(agents, function(record)
    return fits[record]
  end)
  local labels = chips.labels(agents)
  for i, record in ipairs(kept) do
    table.insert(badge, { text = (i == 1 and " [" or " ") .. labels[record] })
    table.insert(badge, { text = moving_glyph(record, motion, now), look = M.look(record) })
  end
  table.insert(badge, { text = #agents > #kept and " +" .. #agents - #kept .. "]" or "]" })
end

local function own_badge(shown, motion, now)
  local top = by_rank(shown)[1]
  if not top then
    return {}
  end
  local badge = { { text = moving_glyph(top, motion, now) .. countdown(top, motion, now), look = M.look(top) } }
  if #shown > 1 and options.tabs.max_chips > 0 then
    add_chips(badge, shown, motion, now)
  end
  return badge
end

--- It ends with a pointer if something in another session or workspace needs the user.
---@param listed Record[]
---@param motion Animation
---@param now number
---@return Badge
function M.of(listed, motion, now)
  local own, neediest = {}, nil
  for _, record in ipairs(listed) do
    if not record.elsewhere and not record.workspace then
      own[#own + 1] = record
    elseif records.need(record) > (neediest and records.need(neediest) or 0) then
      neediest = record
    end
  end
  local badge = own_badge(own, motion, now)
  if neediest then
    badge[#badge + 1] = badge[1] and { text = " " }
    badge[#badge + 1] = { text = options.pointer .. M.still_glyph(neediest), look = M.look(neediest) }
  end
  return badge
end

--- Adds a command's name after the glyph, if that is the glyph of a running command.
---@param badge Badge
---@param command string
---@return Badge
function M.with_command(badge, command)
  local width = options.tabs.command_width
  if command == "" or width == 0 or #badge == 0 or badge[1].look ~= "running" then
    return badge
  end
  return { { text = badge[1].text .. " " .. text.cut(command, width), look = "running" }, table.unpack(badge, 2) }
end

---@param badge Badge
function M.text(badge)
  local line = ""
  for _, piece in ipairs(badge) do
    line = line .. piece.text
  end
  return line
end

return M
