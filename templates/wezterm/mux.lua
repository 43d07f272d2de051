-- WezTerm's windows and panes, in the glue's terms. A pane's id is a string here, because it is saved as a key in JSON.
local wezterm = require("wezterm")
local options = require("aw.options")
local text = require("aw.text")

local M = {}

---@return number seconds
function M.now()
  return tonumber(wezterm.time.now():format_utc("%s%.3f"))
end

---@param pane any
function M.id(pane)
  return tostring(pane:pane_id())
end

--- Asks the mux, since TabInformation leaves out the panes behind a zoom.
---@param tab_id integer
---@return string[]
function M.panes_of_tab(tab_id)
  local ids = {}
  local found, tab = pcall(wezterm.mux.get_tab, tab_id)
  for i, pane in ipairs(found and tab:panes() or {}) do
    ids[i] = M.id(pane)
  end
  return ids
end

--- A pane comes with its workspace's name while that is not on screen. Then WezTerm tells nothing of its variables.
---@return table<string, {pane: any, workspace?: string}>
function M.all_panes()
  local on_screen, all = {}, {}
  for _, window in ipairs(wezterm.gui.gui_windows()) do
    on_screen[window:window_id()] = true
  end
  for _, window in ipairs(wezterm.mux.all_windows()) do
    local workspace = not on_screen[window:window_id()] and text.one_line(window:get_workspace(), 64) or nil
    for _, tab in ipairs(window:tabs()) do
      for _, pane in ipairs(tab:panes()) do
        all[M.id(pane)] = { pane = pane, workspace = workspace }
      end
    end
  end
  return all
end

--- Returns the names of the domains that have panes, except WezTerm's own.
---@return table<string, boolean>
function M.other_domains()
  local names = {}
  for _, entry in pairs(M.all_panes()) do
    names[entry.pane:get_domain_name()] = true
  end
  names["local"] = nil
  return names
end

function M.has_hidden_windows()
  return #wezterm.mux.all_windows() > #wezterm.gui.gui_windows()
end

--- It yields, because asking a window whether it has the focus does.
---@return table<string, boolean> panes
---@return integer|nil window the one that has the focus
function M.looked_at()
  local looked, focused = {}, nil
  for _, window in ipairs(wezterm.gui.gui_windows()) do
    -- The window can close while it is asked.
    pcall(function()
      local tab = window:is_focused() and window:active_tab()
      for _, pane in ipairs(tab and (options.seen.scope == "tab" and tab:panes() or { tab:active_pane() }) or {}) do
        looked[M.id(pane)], focused = true, window:window_id()
      end
    end)
  end
  return looked, focused
end

-- If we changed the title of a mux server's tab, WezTerm and the server would pass it back and forth for ever.
local function local_tab(window)
  for _, tab in ipairs(window:tabs()) do
    local pane = tab:active_pane()
    if pane and pane:get_domain_name() == "local" then
      return tab
    end
  end
  return nil
end

--- WezTerm has no call that redraws the bar, but it does so when a title changes. So we change one, and change it back.
--- A tab's title is best, because a change of the window's also runs the user's update-status handlers.
---@param window_id integer
function M.redraw(window_id)
  local found, window = pcall(wezterm.mux.get_window, window_id)
  if found then
    local titled = local_tab(window) or window
    local title = titled:get_title()
    titled:set_title(title .. " ")
    titled:set_title(title)
  end
end

function M.redraw_all()
  for _, window in ipairs(wezterm.gui.gui_windows()) do
    M.redraw(window:window_id())
  end
end

--- Sends an event to the present config, even from the code of one that has been replaced. It yields.
---@param event string
function M.emit(event)
  local window = wezterm.gui.gui_windows()[1]
  local tab = window and window:active_tab()
  if tab then
    window:perform_action(wezterm.action.EmitEvent(event), tab:active_pane())
  end
end

-- Returns nil if the pane has closed, or cannot answer.
local function ask(id, method, ...)
  local found, pane = pcall(wezterm.mux.get_pane, tonumber(id))
  if found then
    local answered, answer = pcall(pane[method], pane, ...)
    return answered and answer or nil
  end
  return nil
end

---@param id string
function M.is_open(id)
  return ask(id, "pane_id") ~= nil
end

--- WezTerm never says so of a mux server's pane.
---@param id string
function M.is_alternate(id)
  return ask(id, "is_alt_screen_active")
end

--- It neither scrolls the pane nor marks the text as a paste.
---@param id string
---@param keys string
function M.type_into(id, keys)
  ask(id, "send_text", keys)
end

---@param id string
---@return string
function M.foreground_program(id)
  return text.one_line((ask(id, "get_foreground_process_name") or ""):match("[^/]*$"), 64)
end

---@param id string
---@return string|nil
function M.working_folder(id)
  local url = ask(id, "get_current_working_dir")
  return url and url.file_path
end

--- Returns an open pane's text, behind some of the lines that have scrolled off it.
---@param id string
---@param above integer
---@return string
function M.text_of(id, above)
  local pane = wezterm.mux.get_pane(tonumber(id))
  return pane:get_logical_lines_as_text(pane:get_dimensions().viewport_rows + above)
end

---@return {pane: string, where: string, title: string}[]
function M.list_panes()
  local listed = {}
  for _, window in ipairs(wezterm.mux.all_windows()) do
    local workspace = window:get_workspace()
    for number, tab in ipairs(window:tabs()) do
      for _, pane in ipairs(tab:panes()) do
        local where = workspace == "default" and tostring(number) or workspace .. ":" .. number
        listed[#listed + 1] = { pane = M.id(pane), where = where, title = pane:get_title() }
      end
    end
  end
  return listed
end

--- Returns the pane's lines with their colours, or nil if it has closed.
---@param id string
---@return string|nil
function M.screen_of(id)
  return ask(id, "get_lines_as_escapes")
end

---@param id string
---@param name string
---@return string|nil
function M.variable_of(id, name)
  return (ask(id, "get_user_vars") or {})[name]
end

---@param id string
---@return integer|nil
function M.tab_of(id)
  local tab = ask(id, "tab")
  return tab and tab:tab_id()
end

--- Returns nil for a window that has closed.
---@param window_id integer
function M.active_tab_of(window_id)
  local found, window = pcall(wezterm.mux.get_window, window_id)
  return found and window:active_tab() or nil
end

--- Returns nil for a pane that has closed.
---@param id string
---@return integer|nil
function M.window_of(id)
  local found, pane = pcall(wezterm.mux.get_pane, tonumber(id))
  local window = found and pane:window()
  return window and window:window_id() or nil
end

--- Selects the pane, its tab and its workspace, and asks the desktop for its window. The desktop may refuse.
---@param id string
function M.activate(id)
  local found, pane = pcall(wezterm.mux.get_pane, tonumber(id))
  local tab = found and pane:tab()
  if not tab then
    return
  end
  if M.id(tab:active_pane()) ~= id then
    tab:set_zoomed(false) -- WezTerm 20240203 would stay on the zoomed pane.
  end
  pane:activate()
  local window = pane:window()
  if window:get_workspace() ~= wezterm.mux.get_active_workspace() then
    wezterm.mux.set_active_workspace(window:get_workspace())
  end
  for _, gui in ipairs(wezterm.gui.gui_windows()) do
    if gui:window_id() == window:window_id() then
      gui:focus()
    end
  end
end

return M
