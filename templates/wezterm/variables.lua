-- Feeds the board each set of a variable once, whether it came as an event or was found later.
local boards = require("aw.boards")
local mux = require("aw.mux")
local options = require("aw.options")
local records = require("aw.records")

local M = {}

-- WezTerm stores a value before it sends the event, so a value that was found may still have its event on the way.
local EVENT_DELAY_S = 1

---@alias KnownValues {values: table<string, string>, found: table<string, number>, hidden?: boolean}

---@return KnownValues
local function known_values(board, id)
  local pane = boards.pane(board, id)
  pane.heard = pane.heard or { values = {}, found = {} }
  return pane.heard
end

-- WezTerm is asked only for what the variable needs.
local function set(board, id, name, value, now)
  local context, is_attention = { host_names = board.host_names }, name == "attention" and value ~= ""
  if name == "aw_state" or is_attention then
    context.program, context.is_alternate = mux.foreground_program(id), mux.is_alternate(id)
  end
  context.folder = is_attention and mux.working_folder(id) or nil
  boards.set(board, id, name, value, context, now)
end

---@param board Board
---@param id string
---@param name string
---@param value string
---@param now number
function M.on_event(board, id, name, value, now)
  local known = known_values(board, id)
  local was_found = known.found[name] and now - known.found[name] < EVENT_DELAY_S and known.values[name] == value
  known.values[name], known.found[name] = value, nil
  if not was_found then
    set(board, id, name, value, now)
  end
end

-- A new aw_info means that aw_state was set again, unless it is for another state, whose aw_state is still to come.
local function is_announcement(values)
  local state = records.parse_state(values.aw_state)
  return not state or state == records.parse_state(records.parse_info(values.aw_info or "").state)
end

--- Tells whether a pane holds values that the board has not had. It changes nothing.
---@param board Board
---@param id string
---@param values table<string, string>
function M.has_news(board, id, values)
  local known = board.panes[id] and board.panes[id].heard
  for _, name in ipairs(options.variables) do
    if (values[name] or "") ~= (known and known.values[name] or "") then
      return true
    end
  end
  return false
end

--- Reads the variables of a pane that is new, or whose events may have been missed.
---@param board Board
---@param id string
---@param entry {pane: any, workspace?: string}
---@param now number
---@return boolean changed
function M.catch_up(board, id, entry, now)
  local is_new, known, changed = not board.panes[id], known_values(board, id), {}
  local values = (is_new or known.hidden or entry.workspace) and entry.pane:get_user_vars()
  known.hidden = entry.workspace ~= nil
  for _, name in ipairs(values and options.variables or {}) do
    local value = values[name] or ""
    if value ~= (known.values[name] or "") or name == "aw_state" and changed.aw_info and is_announcement(values) then
      known.values[name], known.found[name], changed[name] = value, now, true
      if name == "aw_state" and not changed.aw_info then
        -- The order of the changes is lost. The user cannot have quit an agent in a hidden pane, so take them for a shell's prompt.
        board.panes[id].at_prompt = true
      end
      set(board, id, name, value, now)
    end
  end
  return next(changed) ~= nil
end

return M
