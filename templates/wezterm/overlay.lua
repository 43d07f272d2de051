-- Opens `aw top` in front of a tab. WezTerm has no overlay that runs a program, and a split would resize the panes.
-- So the deck is a tab of its own, after the others. When it closes, the active and the last-used tab are put back.
local wezterm = require("wezterm")
local mux = require("aw.mux")
local options = require("aw.options")
local system = require("aw.system")

local M = {}

--- It is called with the GUI window and the covered pane, if aw has failed to start.
---@type fun(window: any, pane: any)|nil
M.on_failure = nil

---@class OpenDeck
---@field pane string
---@field window integer
---@field covered string the pane that had the keys
---@field tabs {active: integer, last?: integer} the window's tabs, before the deck opened
---@field opened number
---@field is_held? boolean the user's exit_behavior keeps a pane whose program has ended

-- The state is saved under this name in wezterm.GLOBAL, which outlives a reload.
local SAVED = "aw_overlay_1"

---@type {deck?: OpenDeck, tabs: table<string, {active: integer, last?: integer}>}|nil
local state
local is_opening = false

local function current()
  if not state then
    local restored, saved = pcall(wezterm.json_parse, wezterm.GLOBAL[SAVED])
    state = restored and saved or { tabs = {} }
  end
  return state
end

local function save()
  wezterm.GLOBAL[SAVED] = wezterm.json_encode(state)
end

--- Lua cannot ask which tab was used last, so each switch is noted. It never yields.
---@param window_id integer
---@param tab_id integer
function M.note_active_tab(window_id, tab_id)
  local top, before = current().deck, state.tabs[tostring(window_id)] or {}
  if before.active ~= tab_id and not is_opening and not (top and top.window == window_id) then
    state.tabs[tostring(window_id)] = { active = tab_id, last = before.active }
    save()
  end
end

local function find_aw()
  local paths = { options.deck.program }
  for folder in ((os.getenv("PATH") or "") .. ":" .. table.concat(options.deck.folders, ":")):gmatch("[^:]+") do
    paths[#paths + 1] = folder .. "/aw"
  end
  for _, path in ipairs(paths) do
    path = path:find("^~/") and wezterm.home_dir .. path:sub(2) or path
    local file <close> = path:find("^/") and io.open(path, "rb") or nil
    if file and file:read(1) then
      return path
    end
  end
  return nil
end

local function activate_tab(id)
  pcall(function()
    wezterm.mux.get_tab(id):activate() -- The tab may have closed.
  end)
end

-- Returns the deck that was open. Nothing is drawn between the switches, and nothing yields.
local function put_back(then_to_tab)
  local top = current().deck
  state.deck = nil
  local tabs = { active = top.tabs.active, last = top.tabs.last }
  if then_to_tab and then_to_tab ~= tabs.active then
    tabs = { active = then_to_tab, last = tabs.active }
  end
  activate_tab(tabs.last)
  activate_tab(tabs.active)
  state.tabs[tostring(top.window)] = tabs
  save()
  return top
end

-- WezTerm's own action closes whichever pane is active when its turn comes, which may be an agent's. So the pane is named.
local function end_program(top)
  if mux.variable_of(top.pane, "aw_deck") and not top.is_held then
    mux.type_into(top.pane, "\n")
  elseif mux.window_of(top.pane) then
    system.spawn({ wezterm.executable_dir .. "/wezterm", "--skip-config", "cli", "--no-auto-start", "kill-pane", "--pane-id", top.pane })
  end
end

--- Tells whether a deck was open in that window. Any deck is closed if no window is given.
---@param window_id? integer
function M.close(window_id)
  local top = current().deck
  if not top or window_id and window_id ~= top.window then
    return false
  end
  end_program(put_back())
  return true
end

--- Tells whether the deck has opened, or is about to.
---@param window any the GUI window
function M.open(window)
  local program = find_aw()
  if is_opening or not program then
    return is_opening
  end
  local tab, key = window:active_tab(), tostring(window:window_id())
  M.note_active_tab(window:window_id(), tab:tab_id())
  local top = { window = window:window_id(), covered = mux.id(tab:active_pane()), opened = mux.now() }
  top.tabs, is_opening = { active = tab:tab_id(), last = (state.tabs[key] or {}).last }, true
  M.close()
  local has_opened, own_tab, pane = pcall(window:mux_window().spawn_tab, window:mux_window(), {
    args = { "/bin/sh", "-c", options.scripts.deck, "aw", program },
    cwd = wezterm.home_dir,
    domain = { DomainName = "local" },
    set_environment_variables = { AW_DECK_OVER = top.covered },
  })
  is_opening = false
  if has_opened then
    own_tab:set_title("Agents")
    state.deck, top.pane = top, mux.id(pane)
    top.is_held = window:effective_config().exit_behavior == "Hold"
    save()
    M.settle()
  end
  return has_opened
end

--- Runs a program in a new tab, or beside a pane. WezTerm goes to it at once, so the focus is then put back.
---@param id string
---@param argv string[]
---@param split? boolean
---@return string|nil failure
function M.open_behind(id, argv, split)
  local pane = wezterm.mux.get_pane(tonumber(id))
  local window, command = pane:window(), { args = argv, domain = { DomainName = "local" } }
  local shown, beside = window:active_tab(), pane:tab():active_pane()
  M.note_active_tab(window:window_id(), shown:tab_id())
  is_opening = true
  local has_opened, failure = pcall(split and pane.split or window.spawn_tab, split and pane or window, command)
  if split then
    beside:activate()
  end
  activate_tab((current().tabs[tostring(window:window_id())] or {}).last)
  activate_tab(shown:tab_id())
  is_opening = false
  return not has_opened and tostring(failure) or nil
end

local function report_failure(top)
  local found, covered = pcall(wezterm.mux.get_pane, tonumber(top.covered))
  for _, window in ipairs(wezterm.gui.gui_windows()) do
    if found and window:window_id() == top.window and M.on_failure then
      M.on_failure(window, covered)
    end
  end
end

--- Closes the deck if its program has ended, or if the user has gone to another tab.
function M.settle()
  local top = current().deck
  if not top then
    return
  end
  local outcome, active = mux.variable_of(top.pane, "aw_deck"), mux.active_tab_of(top.window)
  local is_there = mux.window_of(top.pane) ~= nil
  local has_left = is_there and active and active:tab_id() ~= mux.tab_of(top.pane)
  if outcome or has_left or not is_there then
    end_program(put_back(has_left and active:tab_id() or nil))
    if outcome == "failed" and not has_left and mux.now() - top.opened < options.deck.start_s then
      report_failure(top)
    end
  end
end

--- Goes to a pane, as from the tab that the deck covers. A deck in another window on the screen stays until it has heard
--- that the user has arrived, and then ends by itself.
---@param id string
function M.activate(id)
  local top, entry = current().deck, mux.all_panes()[id]
  local gives_way = top and entry and id ~= top.pane and (entry.workspace or mux.window_of(id) == top.window)
  if gives_way then
    put_back()
  end
  mux.activate(id)
  if gives_way then
    end_program(top)
  end
end

return M
