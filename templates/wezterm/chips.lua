-- Labels the chips of a tab so that no two agents of one kind look alike.
local lists = require("aw.lists")
local options = require("aw.options")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

-- A chip takes this many letters of a name or a branch, where two would be alike.
local LONG_LABEL = 4

local function usual_label(record)
  local label = options.labels[record.name] or options.labels[record.agent]
  return label or text.head(text.first(record.name, record.agent), 2)
end

-- It leaves out the "feature/" of a branch, and has the project for agents that share a branch's name.
local function words_of_label(record)
  return text.words(text.first(records.given_name(record), record.branch:match("[^/]*$") .. " " .. record.project))
end

-- Returns the first of an agent's words that not all have, or else its last.
local function own_word(own, all)
  return lists.find(own, function(word)
    return lists.find(all, function(other)
      return not lists.has(other, word)
    end)
  end) or own[#own] or ""
end

-- Returns the first sort of text in which they all differ.
local function tell_apart(group, label)
  local all, sorts = {}, { {}, {}, {}, {} }
  for i, record in ipairs(group) do
    all[i] = words_of_label(record)
  end
  for i, record in ipairs(group) do
    local word, number = own_word(all[i], all), text.first(records.name_number(record), "1")
    for sort, candidate in ipairs({ text.head(word, LONG_LABEL), text.tail(word, LONG_LABEL), label .. number, label .. i }) do
      if candidate ~= "" and not lists.has(sorts[sort], candidate) then
        table.insert(sorts[sort], candidate)
      end
    end
  end
  return lists.find(sorts, function(texts)
    return #texts == #group
  end)
end

---@param agents Record[]
---@return table<Record, string>
function M.labels(agents)
  local alike, labels = {}, {}
  for _, record in ipairs(agents) do
    local label = usual_label(record)
    alike[label] = alike[label] or {}
    table.insert(alike[label], record)
  end
  for label, group in pairs(alike) do
    local texts = label ~= "" and #group > 1 and tell_apart(group, label) or {}
    for i, record in ipairs(group) do
      labels[record] = texts[i] or label
    end
  end
  return labels
end

return M
