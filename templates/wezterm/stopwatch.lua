-- Times the work of producers that do not say how long they worked.
local records = require("aw.records")

local M = {}

-- A shell clears `running` just before or just after it raises `attention`, so the total is kept for a moment.
local KEPT_S = 2

---@alias Stopwatch {total: number, started?: number, finished?: number}

--- Runs while the state is busy, and pauses while it is waiting.
---@param watch Stopwatch
---@param state string|nil
---@param now number
function M.follow(watch, state, now)
  local busy = records.is_busy(state)
  watch.total = watch.total + (now - (watch.started or now))
  watch.started = busy and now or nil
  if busy and watch.finished then
    watch.total, watch.finished = 0, nil
  elseif not busy and state ~= "waiting" then
    watch.finished = watch.finished or now
  end
end

---@param watch Stopwatch
---@param now number
function M.read(watch, now)
  if watch.finished and now - watch.finished > KEPT_S then
    return 0
  end
  return watch.total + (now - (watch.started or now))
end

return M
