-- Decides when a window's tab bar must be drawn again. Each drawing repaints the whole window, so they are kept few.
local options = require("aw.options")

local M = {}

--- The moving parts of one window's tab bar. Only drawing asks for the next drawing, so all stops when nothing moves.
---@class Animation
---@field has_focus boolean
---@field frame integer
---@field frame_began number
---@field frame_due number
---@field countdown_due number

---@return Animation
function M.new()
  return { has_focus = false, frame = -1, frame_began = -math.huge, frame_due = math.huge, countdown_due = math.huge }
end

--- Returns the number of the frame to draw now.
--- When the bar is drawn for another reason, such as an agent's new title, a frame that is half over ends early, and the
--- next drawing is put off. So the spinner shares those drawings, and does not add its own on top of them.
---@param self Animation
---@param now number
function M.spinner_frame(self, now)
  local period = math.max(options.tabs.spinner_ms, self.has_focus and 0 or options.unfocused_frame_ms) / 1000
  if now < self.frame_began or now - self.frame_began >= period / 2 then
    self.frame, self.frame_began = self.frame + 1, now
  end
  self.frame_due = now + period
  return self.frame
end

--- Asks for a drawing when the countdown next loses a minute.
---@param self Animation
---@param seconds_left number
---@param now number
function M.count_down(self, seconds_left, now)
  local odd_seconds = seconds_left % 60
  self.countdown_due = math.min(self.countdown_due, now + (odd_seconds > 0 and odd_seconds or 60))
end

---@param self Animation
function M.due(self)
  return math.min(self.frame_due, self.countdown_due)
end

--- Tells whether the bar must be drawn now. If so, that drawing will ask for the next.
---@param self Animation
---@param now number
function M.take_due(self, now)
  if M.due(self) > now then
    return false
  end
  self.frame_due, self.countdown_due = math.huge, math.huge
  return true
end

return M
