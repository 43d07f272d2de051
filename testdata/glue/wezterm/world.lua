-- The inside of the stand-in for WezTerm: its mux, its clock and its tab bar.
-- Each rule names the file of WezTerm's source that it follows.
local M = {
  now = 1000000000.0,
  windows = {}, -- each has id, workspace, title, tabs and active; a tab has id, window, panes and active
  panes = {},
  workspace = "default",
  host_name = "here",
  target_triple = "x86_64-unknown-linux-gnu",
  is_wayland = false,
  focused = nil,
  GLOBAL = {},
  bars = {}, -- by tab: the format items that were last drawn
  tasks = {},
  generation = 0,
  handlers = {},
}

function M.later(delay, run)
  local at = #M.tasks + 1
  while at > 1 and M.tasks[at - 1].at > M.now + delay do
    at = at - 1
  end
  table.insert(M.tasks, at, { at = M.now + delay, run = run })
end

local function resume(thread, ...)
  local ok, delay = coroutine.resume(thread, ...)
  assert(ok, ok or debug.traceback(thread, delay))
  if coroutine.status(thread) == "suspended" and delay then
    M.later(delay, function()
      resume(thread)
    end)
  end
end

function M.spawn(run)
  resume(coroutine.create(run))
end

-- What each async function does; in format-tab-title it fails, as in WezTerm.
function M.await(delay)
  coroutine.yield(delay or 0)
end

-- Waits with no timer, until the function that `keep` is given has been called. It returns that call's arguments.
function M.await_call(keep)
  local thread = coroutine.running()
  keep(function(...)
    resume(thread, ...)
  end)
  return coroutine.yield()
end

function M.pass(seconds)
  local stop = M.now + seconds
  while M.tasks[1] and M.tasks[1].at <= stop do
    local task = table.remove(M.tasks, 1)
    M.now = task.at
    task.run()
  end
  M.now = stop
end

-- config/src/lua.rs: every handler runs, until one returns false.
function M.run_handlers(event, ...)
  M.had_event = true
  for _, handler in ipairs(M.handlers[event] or {}) do
    if handler(...) == false then
      return
    end
  end
end

function M.emit(event, ...)
  local args = table.pack(...)
  M.later(0, function()
    M.spawn(function()
      M.run_handlers(event, table.unpack(args, 1, args.n))
    end)
  end)
end

function M.on_screen(window)
  return window.workspace == M.workspace
end

-- Userdata: a field that WezTerm lacks is a fault.
function M.strict(kind, fields)
  return setmetatable(fields, {
    __index = function(_, key)
      error(kind .. " has no " .. key, 2)
    end,
  })
end

local function tab_information(tab, index)
  local title = tab.active.title
  local pane = { pane_id = tab.active.id, title = title, foreground_process_name = "/bin/" .. title, user_vars = tab.active.vars }
  pane.left, pane.top, pane.width, pane.height = 0, 0, 80, 24
  return M.strict("TabInformation", {
    tab_id = tab.id, tab_index = index - 1, window_id = tab.window.id, is_active = tab.window.active == tab,
    tab_title = tab.title or "", active_pane = M.strict("PaneInformation", pane), panes = { pane },
  })
end

-- wezterm-gui/src/tabbar.rs: only the first handler runs, twice a tab.
function M.rebuild(window)
  local format, infos = (M.handlers["format-tab-title"] or {})[1], {}
  for i, tab in ipairs(M.on_screen(window) and window.tabs or {}) do
    infos[i] = tab_information(tab, i)
  end
  for _ = 1, 2 do
    for _, info in ipairs(infos) do
      local title = format and format(info, infos, {}, M.config, false, M.config.tab_max_width)
      M.bars[info.tab_id] = type(title) == "table" and title or { { Text = title or info.tab_title:match(".+") or info.active_pane.title } }
    end
  end
end

function M.rebuild_soon(window)
  M.later(0, function()
    M.rebuild(window)
  end)
end

-- termwindow/mod.rs: update_title also emits update-status; a switch of panes or a tab's new title only rebuilds.
function M.update_title(window)
  M.later(0, function()
    if M.on_screen(window) then
      M.emit("update-status", window.gui)
      M.rebuild(window)
    end
  end)
end

-- termwindow/mod.rs: the value is stored first, and a workspace that is not on screen gets no event.
function M.set_var(pane, name, value)
  local window = pane.tab.window
  pane.vars[name] = value
  M.later(0, function()
    M.spawn(function()
      if M.on_screen(window) then
        M.run_handlers("user-var-changed", window.gui, pane.api, name, value)
        M.update_title(window)
      end
    end)
  end)
end

-- mux/src/tab.rs at 20240203: a zoomed tab stays on its pane.
function M.activate(pane)
  local tab = pane.tab
  tab.window.active, tab.active = tab, tab.zoomed and tab.active or pane
  M.rebuild_soon(tab.window)
end

function M.focus(window)
  local before = M.focused
  M.focused = window
  for _, changed in pairs(before == window and {} or { before, window }) do
    M.update_title(changed)
    M.emit("window-focus-changed", changed.gui)
  end
end

-- wezterm-gui/src/frontend.rs: the OS window is reused, so it keeps its focus.
function M.show_workspace(name)
  M.workspace = name
  for _, window in ipairs(M.windows) do
    if M.on_screen(window) then
      M.focused = M.focused and (M.on_screen(M.focused) and M.focused or window)
      M.update_title(window)
    end
  end
end

return M
