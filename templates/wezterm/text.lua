-- Makes untrusted text and numbers safe to draw.
local M = {}

local SPACES = { { 0x09, 0x0d }, { 0x85, 0x85 }, { 0x2028, 0x2029 } }
-- These are controls, and characters that are invisible or change the direction of text.
local INVISIBLE = {
  { 0x00, 0x1f }, { 0x7f, 0x9f }, { 0xad, 0xad }, { 0x61c, 0x61c }, { 0x180e, 0x180e }, { 0x200b, 0x200f },
  { 0x202a, 0x202e }, { 0x2060, 0x206f }, { 0xfeff, 0xfeff }, { 0xfff9, 0xfffb }, { 0xe0000, 0xe007f },
}
local MAX_NUMBER = 1e11

---@param code integer
---@param ranges integer[][]
function M.within(code, ranges)
  for _, range in ipairs(ranges) do
    if code >= range[1] and code <= range[2] then
      return true
    end
  end
  return false
end

---@param line string
---@param count integer characters
function M.head(line, count)
  return line:sub(1, (utf8.offset(line, count + 1) or #line + 1) - 1)
end

---@param line string
---@param limit integer characters
function M.cut(line, limit)
  return utf8.len(line) <= limit and line or M.head(line, limit - 1) .. "…"
end

---@param line string
---@param count integer characters
function M.tail(line, count)
  return line:sub(utf8.offset(line, -count) or 1)
end

--- Any character beyond ASCII counts as a letter.
---@param line string
---@return string[]
function M.words(line)
  local words = {}
  for word in line:gmatch("[0-9A-Za-z\128-\255]+") do
    words[#words + 1] = word
  end
  return words
end

---@param line string
function M.trim_end(line)
  return line:match("^.*[^ ]") or ""
end

local function visible(char)
  local code = utf8.codepoint(char)
  return M.within(code, SPACES) and " " or M.within(code, INVISIBLE) and "" or char
end

--- Returns "" for anything but a string.
---@param value any
---@param limit integer characters
---@return string
function M.one_line(value, limit)
  if type(value) ~= "string" or not utf8.len(value) then
    return ""
  end
  local line = value:gsub("[\0-\31\127\194-\244][\128-\191]*", visible)
  return M.cut(M.trim_end((line:gsub("^ +", ""))), limit)
end

--- Returns 0 for anything but a plausible count or time.
---@param value any
---@return integer
function M.whole(value)
  return type(value) == "number" and value >= 0 and value < MAX_NUMBER and math.floor(value) or 0
end

local function span(minutes)
  if minutes < 60 then
    return minutes .. "m"
  elseif minutes >= 24 * 60 then
    return minutes // (24 * 60) .. "d"
  end
  return minutes // 60 .. "h" .. (minutes % 60 > 0 and minutes % 60 .. "m" or "")
end

---@param seconds number
function M.time_left(seconds)
  return span(math.max(1, math.ceil(seconds / 60)))
end

---@param seconds number
function M.time_past(seconds)
  return seconds < 60 and math.max(0, math.floor(seconds)) .. "s" or span(math.floor(seconds / 60))
end

--- Returns "" if there is nothing to label.
---@param label string
---@param value string|nil
function M.labelled(label, value)
  return value and value ~= "" and label .. " " .. value or ""
end

--- Joins the texts that are not empty.
---@param ... string
function M.joined(...)
  local parts = {}
  for _, part in ipairs({ ... }) do
    parts[#parts + 1] = part ~= "" and part or nil
  end
  return table.concat(parts, " · ")
end

--- Returns the first text that is not empty.
---@param ... string
function M.first(...)
  for _, word in ipairs({ ... }) do
    if word ~= "" then
      return word
    end
  end
  return ""
end

return M
