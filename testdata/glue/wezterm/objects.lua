-- The stand-in's panes, tabs and windows, with the methods of lua-api-crates/mux/src and scripting/guiwin.rs.
local world = require("world")

local M = { toasts = {}, selector = nil, typed = {} }

local function apis(list)
  local all = {}
  for i, item in ipairs(list) do
    all[i] = item.api
  end
  return all
end

local function constant(value)
  return function()
    return value
  end
end

-- mux/src/window.rs and tab.rs: only a change is told to the GUI.
local function title_setter(owner, tell)
  return function(_, title)
    if title ~= (owner.title or "") then
      owner.title = title
      tell()
    end
  end
end

function M.add_pane(tab, id)
  local pane = { id = id, tab = tab, title = "sh", program = "sh", vars = {} }
  pane.api = world.strict("MuxPane", {
    pane_id = constant(id),
    tab = constant(tab.api),
    window = constant(tab.window.api),
    get_domain_name = function()
      return pane.domain or "local"
    end,
    get_title = function()
      return pane.title
    end,
    get_user_vars = constant(pane.vars),
    get_foreground_process_name = function()
      return "/bin/" .. pane.program
    end,
    get_current_working_dir = function()
      return pane.folder and world.strict("Url", { file_path = pane.folder })
    end,
    is_alt_screen_active = function()
      return pane.is_alternate == true
    end,
    send_text = function(_, text)
      table.insert(M.typed, id .. " " .. text)
    end,
    activate = function()
      world.activate(pane)
    end,
  })
  table.insert(tab.panes, pane)
  tab.active, world.panes[id] = tab.active or pane, pane
end

function M.add_tab(window, id)
  local tab = { id = id, window = window, panes = {} }
  tab.api = world.strict("MuxTab", {
    tab_id = constant(id),
    panes = function()
      return apis(tab.panes)
    end,
    panes_with_info = function()
      local places = {}
      for i, pane in ipairs(tab.panes) do
        places[i] = { pane = pane.api, left = 0, top = 0, width = 80, height = 24 }
      end
      return places
    end,
    active_pane = function()
      return tab.active.api
    end,
    get_title = function()
      return tab.title or ""
    end,
    set_title = title_setter(tab, function()
      assert(not tab.active.domain, "wezterm-client/src/domain.rs: the server would echo this for ever")
      world.rebuild_soon(window)
    end),
    set_zoomed = function(_, zoomed)
      tab.zoomed = zoomed
    end,
  })
  table.insert(window.tabs, tab)
  window.active = window.active or tab
  return tab
end

local function gui_window(window)
  return world.strict("GuiWin", {
    window_id = constant(window.id),
    active_tab = function()
      return window.active.api
    end,
    is_focused = function()
      world.await()
      return world.focused == window
    end,
    focus = function()
      -- window/src/os/wayland/window.rs: there this does nothing.
      world.focus(world.is_wayland and world.focused or window)
    end,
    effective_config = function()
      world.await()
      return world.config
    end,
    toast_notification = function(_, title, body, _, ms)
      table.insert(M.toasts, title .. ": " .. body)
      M.toast_ms = ms
    end,
    perform_action = function(_, action, pane)
      world.await()
      if action.EmitEvent then
        return world.emit(action.EmitEvent, window.gui, pane)
      end
      assert(pane:pane_id() and action.InputSelector.action.EmitEvent)
      M.selector = action.InputSelector
    end,
  })
end

function M.add_window(id)
  local window = { id = id, workspace = "default", title = "", tabs = {} }
  window.gui = gui_window(window)
  window.api = world.strict("MuxWindow", {
    window_id = constant(id),
    tabs = function()
      return apis(window.tabs)
    end,
    get_workspace = function()
      return window.workspace
    end,
    get_title = function()
      return window.title
    end,
    set_title = title_setter(window, function()
      world.update_title(window)
    end),
  })
  table.insert(world.windows, window)
  return window
end

return M
