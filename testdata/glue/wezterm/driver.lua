-- Plays the steps of a case on the glue that argument 1 names: a JSON step a line in, what can be seen a line out.
package.path = arg[0]:gsub("driver.lua$", "?.lua")
local json = require("json")
local objects = require("objects")
local standin = require("standin")
local world = require("world")

local awake, summary = false, nil

io.popen = function(_, mode) -- luacheck: ignore 122
  if mode ~= "w" then
    return nil -- With no private folder there is no listing. The real WezTerm's tests check that.
  end
  awake = true
  return {
    write = function() end,
    close = function()
      awake = false
    end,
  }
end

local function pane_of(id)
  return world.panes[tonumber(id)]
end

local steps = {}

function steps.set(id, name, value)
  world.set_var(pane_of(id), name, value)
end

function steps.title(id, title)
  pane_of(id).title = title
  -- termwindow/mod.rs: every window hears of every pane's title.
  for _, window in ipairs(world.windows) do
    world.update_title(window)
  end
end

function steps.look(id)
  local window = pane_of(id).tab.window
  world.show_workspace(window.workspace)
  world.activate(pane_of(id))
  world.focus(window)
end

function steps.blur()
  world.focus(nil)
end

function steps.wait(seconds)
  world.pass(tonumber(seconds))
end

function steps.close(id)
  local tab = pane_of(id).tab
  table.remove(tab.panes, tab.panes[1] == pane_of(id) and 1 or 2)
  tab.active, world.panes[tonumber(id)] = tab.panes[1], nil
  world.update_title(tab.window)
end

function steps.press(chord)
  for _, binding in ipairs(world.config.keys) do
    if (binding.mods:gsub("|", "+") .. "+" .. binding.key):lower() == chord then
      world.emit(binding.action.EmitEvent, world.focused.gui, world.focused.active.active.api)
    end
  end
end

function steps.pick(row)
  local choice = objects.selector.choices[tonumber(row)] or {}
  world.emit(objects.selector.action.EmitEvent, world.focused.gui, world.focused.active.active.api, choice.id)
end

function steps.name(id, name)
  pane_of(id).tab.title = name
  world.rebuild_soon(pane_of(id).tab.window)
end

function steps.hostname(name)
  world.host_name = name
end

function steps.sway()
  local getenv = os.getenv
  os.getenv = function(name) -- luacheck: ignore 122
    return name == "SWAYSOCK" and "socket" or getenv(name)
  end
end

function steps.wayland()
  world.is_wayland = true
end

function steps.reload()
  standin.load(function()
    return dofile(arg[1]).apply({ show_tab_index_in_tab_bar = false })
  end)
end

function steps.screen(id, screen)
  pane_of(id).is_alternate = screen == "alternate"
end

function steps.program(id, name)
  pane_of(id).program = name
end

function steps.folder(id, path)
  pane_of(id).folder = path
end

function steps.desktop()
  standin.has_desktop = true
end

function steps.click(number)
  table.remove(standin.banners, tonumber(number)).finish("default\n")
end

function steps.summary()
  summary = package.loaded.aw.summary()
end

-- Only WezTerm has these steps.

function steps.zoom(id)
  pane_of(id).tab.zoomed = true
end

function steps.remote(id)
  pane_of(id).domain = "server"
end

function steps.hide(id)
  pane_of(id).tab.window.workspace = "other"
end

local function list(items)
  return #items > 0 and items or nil
end

local function observe()
  local tabs, colors, deck, banners = {}, {}, {}, {}
  for id, items in ipairs(world.bars) do
    tabs[id], colors[id] = standin.plain(items):gsub("^ ", ""), ""
    for _, item in ipairs(items) do
      colors[id] = colors[id] == "" and item.Foreground and item.Foreground.Color or colors[id]
    end
  end
  for i, choice in ipairs(objects.selector and objects.selector.choices or {}) do
    deck[i] = standin.plain(choice.label)
  end
  for i, banner in ipairs(standin.banners) do
    banners[i] = banner.title
  end
  local notices, ran, typed = objects.toasts, standin.ran, objects.typed
  objects.toasts, standin.ran, objects.typed = {}, {}, {}
  return {
    tabs = tabs, colors = colors, deck = list(deck), notices = list(notices), ran = list(ran), awake = awake,
    typed = list(typed), banners = list(banners), summary = summary,
    timer = #world.tasks > 0, active = world.focused and world.focused.active.active.id,
  }
end

standin.open({ { 11, 12 }, { 21, 22 }, { 31, 32 } })
standin.open({ { 41, 42 } })
world.focused = world.windows[1]
steps.reload()
world.pass(0)
for line in io.lines() do
  local step = json.parse(line)
  steps[step[1]](table.unpack(step, 2))
  world.pass(0.01)
  print(json.encode(observe()))
  io.flush()
end
