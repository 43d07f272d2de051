-- Hears of changes in the workspaces that are not on the screen, for whose variables WezTerm sends no event.
-- Only a new title or folder there reaches us, and an agent that starts to wait need not change either. So aw has to look.
local wezterm = require("wezterm")
local journal = require("aw.journal")
local mux = require("aw.mux")
local variables = require("aw.variables")

local M = {}

local LOOK_S = 2
-- WezTerm keeps the function of each call_after until a reload, so the looks are a loop.
-- A reload ends no loop. So after these rounds it ends and asks for the next by an event, which only the present config hears.
local ROUNDS, NEXT_LOOP_EVENT = 30, "aw-watch-workspaces"
-- wezterm.GLOBAL has the number of the latest loop under this name. The loop of an older config ends when it sees another.
local LATEST_LOOP = "aw_workspace_loop"

local is_wanted, is_looping = false, false
local look -- It reads the news, if there is any.

---@param board Board
function M.have_news(board)
  for id, entry in pairs(mux.has_hidden_windows() and mux.all_panes() or {}) do
    local values = entry.workspace and entry.pane:get_user_vars()
    if values and (variables.has_news(board, id, values) or journal.is_focus_token(values.aw_focus)) then
      return true
    end
  end
  return false
end

local function loop()
  if is_looping or not is_wanted then
    return
  end
  local number = (wezterm.GLOBAL[LATEST_LOOP] or 0) + 1
  is_looping, wezterm.GLOBAL[LATEST_LOOP] = true, number
  for _ = 1, ROUNDS do
    wezterm.sleep_ms(LOOK_S * 1000)
    if not is_wanted or wezterm.GLOBAL[LATEST_LOOP] ~= number then
      is_looping = false
      return
    end
    local succeeded, problem = pcall(look)
    if not succeeded then
      wezterm.log_error("aw: " .. tostring(problem))
    end
  end
  is_looping = false
  mux.emit(NEXT_LOOP_EVENT)
end

function M.listen()
  wezterm.on(NEXT_LOOP_EVENT, loop)
end

--- A look only compares variables, and draws nothing.
---@param wanted boolean whether a hidden workspace has anything that may come to need the user
---@param board Board
---@param on_news fun()
function M.watch(wanted, board, on_news)
  is_wanted = wanted
  function look()
    if M.have_news(board) then
      on_news()
    end
  end
  if wanted and not is_looping then
    wezterm.time.call_after(0, loop)
  end
end

return M
