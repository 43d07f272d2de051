-- Keeps a tab's badge and its title from saying the same thing twice. The records are those of the pane that has the title.
local lists = require("aw.lists")
local text = require("aw.text")

local M = {}

-- Agents begin their titles with a status mark: a clock, a shape, a dingbat or a Braille pattern, or Codex's "[ ! ]".
local STATUS_MARKS = { { 0x23e9, 0x23ff }, { 0x25a0, 0x25ff }, { 0x2700, 0x27bf }, { 0x2800, 0x28ff } }

local function has_agent(shown)
  return lists.find(shown, function(record)
    return record.of_agent
  end)
end

--- Returns the name of the agent that runs in the pane itself, and not in a tmux there.
---@param shown Record[]
---@return string|nil
function M.agent_name(shown)
  local found = lists.find(shown, function(record)
    return record.agent ~= "" and not record.server
  end)
  return found and text.first(found.name, found.agent)
end

-- In UTF-8 each of those marks is the byte 226 and two more.
local function without_status_mark(title)
  local mark, rest = title:match("^(\226..)\u{fe0f} +([^ ].*)")
  if not mark then
    mark, rest = title:match("^(\226..) +([^ ].*)")
  end
  return mark and text.within(utf8.codepoint(mark), STATUS_MARKS) and rest or title:match("^%[ [!.] %] +([^ ].*)") or title
end

--- Returns the agent's name if WezTerm has named the pane after the wrapper, and otherwise the title with no status mark.
---@param title string
---@param shown Record[]
function M.tidy(title, shown)
  local names_wrapper = title == "aw" or title:find("^aw ") or title:find("^[^ ]*/aw wrap ")
  local unmarked = without_status_mark(title)
  return names_wrapper and M.agent_name(shown) or unmarked ~= title and has_agent(shown) and unmarked or title
end

---@param shown Record[]
function M.running_command(shown)
  local found = lists.find(shown, function(record)
    return record.shown == "running"
  end)
  return found and found.name or ""
end

--- Returns the running command, unless the title names it already or may be the title of an agent beside it in tmux.
---@param title string
---@param shown Record[]
function M.command_to_name(title, shown)
  local command = has_agent(shown) and "" or M.running_command(shown)
  for word in title:gmatch("[^ ]+") do
    if word:match("[^/]*$") == command then
      return ""
    end
  end
  return command
end

return M
