-- Timers that exist only while something is due. WezTerm's cannot be cancelled, and are dropped by a reload.
local wezterm = require("wezterm")
local mux = require("aw.mux")
local options = require("aw.options")

local M = {}

-- A timer rings just after its moment, never just before.
local SLACK_S = 0.002
-- One that is this late is taken to be lost.
local LOST_S = 2
local LONGEST_NAP_S = 1

-- WezTerm shelves a timer that is set before a config's first event, and the bar is drawn before that.
local started = false

--- Call it from an event.
---@return boolean first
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

local frames = {} -- by window: when its bar next looks different
local animating_until = 0

local function next_frame()
  local moment = math.huge
  for _, due in pairs(frames) do
    moment = math.min(moment, due)
  end
  return moment
end

local animate

local ask_to_animate = M.alarm(function()
  animate()
end)

-- WezTerm keeps each call_after's function until a reload, so a spinner is one loop and not a timer a frame.
-- Only drawing asks for a frame, so the loop ends when nothing moves, and with the config that started it.
function animate()
  while mux.now() >= animating_until and next_frame() < mux.now() + LONGEST_NAP_S do
    local nap = delay_to(next_frame())
    animating_until = mux.now() + nap + LOST_S
    wezterm.sleep_ms(math.ceil(nap * 1000))
    for window_id, due in pairs(frames) do
      if due <= mux.now() then
        frames[window_id] = nil
        mux.redraw(window_id)
      end
    end
    -- The bars are drawn meanwhile, and ask for their next frame.
    wezterm.sleep_ms(math.max(15, options.tabs.spinner_ms // 2))
    animating_until = 0
  end
  if mux.now() >= animating_until and next_frame() < math.huge then
    ask_to_animate(next_frame())
  end
end

---@param window_id integer
---@param moment number
function M.redraw_at(window_id, moment)
  if started and moment < (frames[window_id] or math.huge) then
    frames[window_id] = moment
    if mux.now() >= animating_until then
      ask_to_animate(moment)
    end
  end
end

return M
