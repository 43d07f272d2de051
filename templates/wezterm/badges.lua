-- Rolls a tab's records up into what is drawn before its title.
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

---@class Badge
---@field pieces {text: string, look?: string}[]
---@field changes_at number

---@param record Record
function M.look(record)
  return record.shown == "idle" and record.fresh and "fresh" or record.shown
end

---@param record Record
function M.still_glyph(record)
  return record.frame or options.looks[M.look(record)].frames[1]
end

local function moving_glyph(record, badge, now)
  local frames, period = options.looks[M.look(record)].frames, options.tabs.spinner_ms / 1000
  if record.frame or #frames == 1 or period == 0 then
    return M.still_glyph(record)
  end
  local tick = math.floor(now / period)
  badge.changes_at = math.min(badge.changes_at, (tick + 1) * period)
  return frames[tick % #frames + 1]
end

local function caption(record, badge, now)
  if record.shown == "limited" and record.resets > now then
    local odd_seconds = (record.resets - now) % 60
    badge.changes_at = math.min(badge.changes_at, now + (odd_seconds > 0 and odd_seconds or 60))
    return text.time_left(record.resets - now)
  elseif record.shown == "running" and record.name ~= "" and options.tabs.command_width > 0 then
    return " " .. text.cut(record.name, options.tabs.command_width)
  end
  return ""
end

local function chip_label(record)
  local label = options.labels[record.name] or options.labels[record.agent]
  return label or text.head(text.first(record.name, record.agent), 2)
end

local function by_rank(all)
  return lists.sorted(all, function(record)
    return { -records.rank(record) }
  end)
end

-- Where not all fit, the highest are kept, still in their panes' order.
local function add_chips(agents, badge, now)
  local fits = {}
  for i, record in ipairs(by_rank(agents)) do
    fits[record] = i <= options.tabs.max_chips
  end
  local kept = lists.filter(agents, function(record)
    return fits[record]
  end)
  for i, record in ipairs(kept) do
    table.insert(badge.pieces, { text = (i == 1 and " [" or " ") .. chip_label(record) })
    table.insert(badge.pieces, { text = moving_glyph(record, badge, now), look = M.look(record) })
  end
  table.insert(badge.pieces, { text = #agents > #kept and " +" .. #agents - #kept .. "]" or "]" })
end

---@param shown Record[]
---@param now number
---@return Badge
function M.roll_up(shown, now)
  local badge, top = { pieces = {}, changes_at = math.huge }, by_rank(shown)[1]
  if not top then
    return badge
  end
  badge.pieces[1] = { text = moving_glyph(top, badge, now) .. caption(top, badge, now), look = M.look(top) }
  local agents = lists.filter(shown, function(record)
    return record.of_agent
  end)
  if #agents > 1 and options.tabs.max_chips > 0 then
    add_chips(agents, badge, now)
  end
  return badge
end

---@param badge Badge
function M.text(badge)
  local line = ""
  for _, piece in ipairs(badge.pieces) do
    line = line .. piece.text
  end
  return line
end

--- The name of the agent that runs in a pane itself.
---@param shown Record[]
---@return string|nil
function M.agent_name(shown)
  for _, record in ipairs(shown) do
    if record.agent ~= "" and not record.server then
      return text.first(record.name, record.agent)
    end
  end
  return nil
end

--- Whether the host has named the pane after `aw wrap`.
---@param title string
function M.is_wrapper_title(title)
  return title == "aw" or title:find("^aw ") or title:find("^[^ ]*/aw wrap ")
end

return M
