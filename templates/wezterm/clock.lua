-- Timers that exist only while something is due. WezTerm's timers cannot be cancelled, and a reload drops them.
local wezterm = require("wezterm")
local animation = require("aw.animation")
local mux = require("aw.mux")
local options = require("aw.options")

local M = {}

-- The delay is this much longer than asked, so that the callback never runs before its moment.
local SLACK_S = 0.002
-- A timer that is this late is taken to be lost.
local LOST_S = 2
local SHORTEST_CHECK_S = 0.5

-- WezTerm never runs a timer that is set before a config's first event, and it draws the bar before that event.
local started = false

--- Must be called from an event. It returns whether this is the first.
---@return boolean
function M.start()
  local first = not started
  started = true
  return first
end

function M.has_started()
  return started
end

local function delay_to(moment)
  return math.max(0, moment - mux.now()) + SLACK_S
end

--- Returns a function that asks for the callback to run no later than a moment.
---@param callback fun()
---@return fun(moment: number)
function M.alarm(callback)
  local pending = {}
  return function(moment)
    if not started then
      return
    end
    for other in pairs(pending) do
      if other <= moment + SLACK_S and other > mux.now() - LOST_S then
        return
      end
    end
    pending[moment] = true
    wezterm.time.call_after(delay_to(moment), function()
      pending[moment] = nil
      callback()
    end)
  end
end

local animations = {} -- by window
-- The loop below counts as running until this moment, so that one which has failed is replaced.
local looping_until = 0

local function next_drawing()
  local moment = math.huge
  for _, motion in pairs(animations) do
    moment = math.min(moment, animation.due(motion))
  end
  return moment
end

local animate

local animate_at = M.alarm(function()
  animate()
end)

-- WezTerm keeps the function of each call_after until a reload, so a spinner is one loop and not a timer for each frame.
-- Only drawing asks for a frame, so the loop ends when nothing moves, and also when its config has been replaced.
function animate()
  local longest_frame = math.max(options.tabs.spinner_ms, options.unfocused_frame_ms) / 1000
  while mux.now() >= looping_until and next_drawing() <= mux.now() + longest_frame do
    -- A window may get the focus meanwhile, and then its next frame is due sooner.
    local delay = math.min(delay_to(next_drawing()), math.max(options.tabs.spinner_ms / 1000, SHORTEST_CHECK_S) + SLACK_S)
    looping_until = mux.now() + delay + LOST_S
    wezterm.sleep_ms(math.ceil(delay * 1000))
    local has_drawn = false
    for window_id, motion in pairs(animations) do
      if animation.take_due(motion, mux.now()) then
        has_drawn = true
        mux.redraw(window_id)
      end
    end
    if has_drawn then
      -- Meanwhile the bars are drawn, and ask for their next frame.
      wezterm.sleep_ms(math.min(100, math.max(15, options.tabs.spinner_ms // 2)))
    end
    looping_until = 0
  end
  M.schedule_drawing(mux.now())
end

--- Sees to it that each bar is drawn when its animation is due.
---@param now number
function M.schedule_drawing(now)
  local moment = next_drawing()
  if moment < math.huge and now >= looping_until then
    animate_at(moment)
  end
end

---@param window_id integer
---@return Animation
function M.animation_of(window_id)
  animations[window_id] = animations[window_id] or animation.new()
  return animations[window_id]
end

--- A spinner comes back to its full pace as soon as its window gets the focus.
---@param focused integer|nil the window's id
function M.follow_focus(focused)
  for window_id, motion in pairs(animations) do
    if window_id == focused and not motion.has_focus and motion.frame_due < math.huge then
      mux.redraw(window_id)
    end
    motion.has_focus = window_id == focused
  end
  if focused then
    M.animation_of(focused).has_focus = true
  end
end

return M
