-- A stand-in for the module "wezterm", with only what the glue calls.
local json = require("json")
local objects = require("objects")
local world = require("world")

local M = { ran = {}, tabs = {}, banners = {}, has_desktop = false }

-- These are the sockets of the tmux servers on this machine.
local SOCKETS = { ["/s"] = true, ["/t"] = true }

local rename = os.rename
os.rename = function(from, to) -- luacheck: ignore 122
  return SOCKETS[from] or from ~= to and rename(from, to) or nil
end

-- These two stand for templates/host/desktop.sh, which fails unless the case has a desktop.
local function show_banner(argv)
  local verb, file, title, body = table.unpack(argv, 5)
  if assert(verb == "show") and not M.has_desktop then
    return false, "", ""
  end
  table.insert(objects.toasts, title .. ": " .. body)
  return true, world.await_call(function(finish)
    table.insert(M.banners, { file = file, title = title, finish = finish })
  end)
end

local function close_banner(file)
  for i, banner in ipairs(M.banners) do
    if banner.file == file then
      return table.remove(M.banners, i).finish("")
    end
  end
end

local function windows(field, wanted)
  local found = {}
  for _, window in ipairs(world.windows) do
    found[#found + 1] = (not wanted or wanted(window)) and window[field] or nil
  end
  return found
end

-- lua-api-crates/mux/src/lib.rs: an id that is not there is an error.
local function getter(by_id)
  return function(id)
    return assert(by_id[id], "not found in mux").api
  end
end

-- lua-api-crates/time-funcs: a timer is dropped by a reload, but a sleep is not.
-- One that is set before the config's first event is shelved.
local function time()
  return world.strict("wezterm.time", {
    now = function()
      return world.strict("Time", {
        format_utc = function(_, format)
          return assert(format == "%s%.3f") and ("%.3f"):format(world.now)
        end,
      })
    end,
    call_after = function(delay, callback)
      local generation = world.had_event and world.generation
      assert(delay >= 0 and delay < math.huge, "Duration::from_secs_f64 would panic")
      world.kept_callbacks = world.kept_callbacks + 1
      world.later(delay, function()
        if generation == world.generation then
          world.spawn(callback)
        end
      end)
    end,
  })
end

local function parse_color(css)
  local rgb = tonumber(assert(css == "black" and "000000" or css:match("^#(%x%x%x%x%x%x)$"), "no colour"), 16)
  return world.strict("Color", {
    srgba_u8 = function()
      return rgb >> 16, rgb >> 8 & 255, rgb & 255, 255
    end,
  })
end

local function format(items)
  local line = ""
  for _, item in ipairs(items) do
    assert(item == "ResetAttributes" or item.Text or item.Foreground or item.Background or item.Attribute)
    line = line .. (item.Text or "\27[39m")
  end
  return line .. "\27(B\27[0m"
end

local function action(name)
  return function(argument)
    return { [name] = argument }
  end
end

local function new_module()
  return world.strict("wezterm", {
    GLOBAL = world.GLOBAL,
    config_file = "wezterm.lua",
    home_dir = os.getenv("HOME"),
    target_triple = world.target_triple,
    json_parse = json.parse,
    json_encode = json.encode,
    column_width = utf8.len,
    format = format,
    log_error = error,
    log_warn = function() end,
    add_to_config_reload_watch_list = function() end,
    procinfo = world.strict("wezterm.procinfo", {
      pid = function()
        return 1
      end,
    }),
    time = time(),
    color = world.strict("wezterm.color", { parse = parse_color }),
    action = world.strict("wezterm.action", {
      EmitEvent = action("EmitEvent"), InputSelector = action("InputSelector"),
    }),
    hostname = function()
      return world.host_name
    end,
    pad_right = function(text, width)
      return text .. (" "):rep(width - utf8.len(text))
    end,
    on = function(event, handler)
      world.handlers[event] = world.handlers[event] or {}
      table.insert(world.handlers[event], handler)
    end,
    sleep_ms = function(ms)
      world.await(assert(math.tointeger(ms)) / 1000)
    end,
    background_child_process = function(argv)
      world.await()
      if argv[5] == "close" then
        return close_banner(argv[6])
      end
      table.insert(M.ran, table.concat(argv, "|"))
    end,
    run_child_process = show_banner,
    gui = world.strict("wezterm.gui", {
      gui_windows = function()
        return windows("gui", world.on_screen)
      end,
    }),
    mux = world.strict("wezterm.mux", {
      get_pane = getter(world.panes),
      get_tab = getter(M.tabs),
      get_window = getter(world.windows),
      set_active_workspace = world.show_workspace,
      get_active_workspace = function()
        return world.workspace
      end,
      all_windows = function()
        return windows("api")
      end,
    }),
  })
end

--- Opens a window with a tab for each list of pane ids. Tabs are numbered through all windows.
function M.open(tabs)
  local window = objects.add_window(#world.windows + 1)
  for _, ids in ipairs(tabs) do
    local tab = objects.add_tab(window, #M.tabs + 1)
    table.insert(M.tabs, tab)
    for _, id in ipairs(ids) do
      objects.add_pane(tab, id)
    end
  end
end

--- Runs a config as WezTerm does at its start and at each reload: with no handlers and no modules.
function M.load(config_function)
  world.generation, world.handlers, world.kept_callbacks, world.had_event = world.generation + 1, {}, 0, false
  package.loaded.aw, package.loaded["aw.api"], package.loaded.wezterm = nil, nil, new_module()
  local defaults = {
    use_fancy_tab_bar = true, show_tab_index_in_tab_bar = true, tab_max_width = 16, resolved_palette = {},
  }
  world.config = setmetatable(config_function(package.loaded.wezterm), { __index = defaults })
  for _, window in ipairs(windows("gui", world.on_screen)) do
    world.rebuild(world.windows[window:window_id()])
    world.emit("window-config-reloaded", window)
    world.update_title(world.windows[window:window_id()])
  end
end

--- The text of a list of format items, or of a string with escapes.
function M.plain(drawn)
  return ((type(drawn) == "table" and format(drawn) or drawn):gsub("\27[%[(][%d:;]*%a", ""))
end

return M
