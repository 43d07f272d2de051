-- Prints the microseconds of one redraw by the glue that argument 1 names: with 10 tabs, then with 100.
-- Then come the same two in Lua instructions, which neither the load nor the CPU's caches sway.
package.path = arg[0]:gsub("bench.lua$", "?.lua")
local standin = require("standin")
local world = require("world")

local STATES = { "working", "waiting", "done", "idle", "error" }

for _, ids in ipairs({ { 1, 10 }, { 11, 110 } }) do
  local tabs = {}
  for id = ids[1], ids[2] do
    tabs[#tabs + 1] = { id }
  end
  standin.open(tabs)
end
for id, pane in pairs(world.panes) do
  local state = STATES[id % #STATES + 1]
  pane.vars.aw_info, pane.vars.aw_state = ('{"state":"%s","agent":"claude"}'):format(state), state
end
standin.load(function()
  return dofile(arg[1]).apply({})
end)
world.pass(0.1)

local best = { math.huge, math.huge }
for _ = 1, 20 do
  for i, window in ipairs(world.windows) do
    -- Each round starts clean, so that neither size pays for the other's garbage.
    collectgarbage()
    local start, count = os.clock(), 300 // #window.tabs
    for _ = 1, count do
      world.rebuild(window)
    end
    best[i] = math.min(best[i], (os.clock() - start) / count * 1e6)
  end
end

local function instructions(window)
  local count = 0
  debug.sethook(function()
    count = count + 1
  end, "", 1)
  world.rebuild(window)
  debug.sethook()
  return count
end

print(("%.0f %.0f %d %d"):format(best[1], best[2], instructions(world.windows[1]), instructions(world.windows[2])))
