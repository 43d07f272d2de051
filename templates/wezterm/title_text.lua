-- Keeps a tab's badge and its title from saying the same thing twice. The records are those of the pane that has the title.
local lists = require("aw.lists")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

-- Agents begin their titles with a status mark: a clock, a shape, a dingbat or a Braille pattern, or Codex's "[ ! ]".
local STATUS_MARKS = { { 0x23e9, 0x23ff }, { 0x25a0, 0x25ff }, { 0x2700, 0x27bf }, { 0x2800, 0x28ff } }
-- These words of agents' titles name no task. Nor does a path, a flag or a mark.
local STOCK_WORDS = "oc code cli github node ready starting working thinking action required"
local STOCK_PARTS = { " [~/][^ ]*", " %-%-[^ ]*", "…", "π", "·" }

local function has_agent(shown)
  return lists.find(shown, function(record)
    return record.of_agent
  end)
end

-- Returns the agent that runs in the pane itself, and not in a tmux there.
local function own_agent(shown)
  return lists.find(shown, function(record)
    return record.agent ~= "" and not record.server
  end)
end

---@param shown Record[]
---@return string|nil
function M.agent_name(shown)
  local agent = own_agent(shown)
  return agent and text.first(agent.name, agent.agent)
end

-- Every project has a main branch, so that one comes with its project.
local function best_label(agent)
  local is_common = agent.project ~= "" and (agent.branch == "main" or agent.branch == "master")
  return text.first(records.given_name(agent), is_common and agent.project .. ":" .. agent.branch or agent.branch, agent.title)
end

-- On macOS string.lower may change the bytes of other characters.
local function lower_words(line)
  return text.words((line:gsub("[A-Z]", string.lower)))
end

local function is_stock(title, agent)
  local known, rest = lower_words(table.concat({ STOCK_WORDS, agent.agent, agent.project, records.folder_name(agent) }, " ")), " " .. title
  for _, part in ipairs(STOCK_PARTS) do
    rest = rest:gsub(part, " ")
  end
  return not lists.find(lower_words(rest), function(word)
    return not lists.has(known, word)
  end)
end

local function without_stock(title, agent)
  if is_stock(title, agent) then
    return text.first(best_label(agent), title)
  end
  local first, last = title:find(agent.title, 1, true)
  return agent.title ~= "" and first and is_stock(title:sub(1, first - 1) .. " " .. title:sub(last + 1), agent) and agent.title or title
end

-- In UTF-8 each of those marks is the byte 226 and two more.
local function without_status_mark(title)
  local mark, rest = title:match("^(\226..)\239\184[\142\143] +([^ ].*)")
  if not mark then
    mark, rest = title:match("^(\226..) +([^ ].*)")
  end
  return mark and text.within(utf8.codepoint(mark), STATUS_MARKS) and rest or title:match("^%[ [!.] %] +([^ ].*)") or title
end

--- A title that names only the wrapper, the agent, its folder or a status gives way to a label. One that names the task loses all else.
---@param title string
---@param shown Record[]
function M.tidy(title, shown)
  local agent = own_agent(shown)
  if agent and (title == "aw" or title:find("^aw ") or title:find("^[^ ]*/aw wrap ")) then
    return text.first(best_label(agent), agent.name, agent.agent)
  end
  title = has_agent(shown) and without_status_mark(title) or title
  return agent and agent.of_agent and without_stock(title, agent) or title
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
