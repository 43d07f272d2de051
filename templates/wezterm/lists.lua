-- Functions for lists and tables that Lua's own library lacks.
local M = {}

---@generic T
---@param list T[]
---@param wanted fun(item: T): any
---@return T[]
function M.filter(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = wanted(item) and item or nil
  end
  return kept
end

---@generic T
---@param list T[]
---@param wanted fun(item: T): any
---@return T|nil
function M.find(list, wanted)
  for _, item in ipairs(list) do
    if wanted(item) then
      return item
    end
  end
  return nil
end

---@param list any[]
---@param wanted any
function M.has(list, wanted)
  return M.find(list, function(item)
    return item == wanted
  end) ~= nil
end

--- Returns a deep copy of plain data.
---@generic T
---@param value T
---@return T
function M.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = M.copy(item)
  end
  return copy
end

--- Returns a new list, stably sorted by keys that are compared in turn.
---@generic T
---@param list T[]
---@param keys_of fun(item: T): (number|string)[]
---@return T[]
function M.sorted(list, keys_of)
  if #list < 2 then
    return { list[1] }
  end
  local rows = {}
  for i, item in ipairs(list) do
    rows[i] = keys_of(item)
    table.insert(rows[i], i)
  end
  table.sort(rows, function(one, other)
    for i, key in ipairs(one) do
      if key ~= other[i] then
        return key < other[i]
      end
    end
    return false
  end)
  for i, keys in ipairs(rows) do
    rows[i] = list[keys[#keys]]
  end
  return rows
end

--- Returns the keys in order. Shorter ones come first, so that ids sort as numbers do.
---@param map table<string, any>
---@return string[]
function M.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(one, other)
    return #one < #other or #one == #other and one < other
  end)
  return keys
end

return M
