-- Keeps count of the banners on the desktop, so that a pane has one at most and none outlives its reason.
local lists = require("aw.lists")

local M = {}

---@class Banners
---@field by_place table<string, {id: string, key?: string}> the key is that of the episode's mark, if the banner tells of one
---@field serial integer
---@field withdrawn string[] the caller takes the banners with these ids off the desktop

---@return Banners
function M.new()
  return { by_place = {}, serial = 0, withdrawn = {} }
end

---@param all Banners
---@param place string
function M.withdraw(all, place)
  if all.by_place[place] then
    table.insert(all.withdrawn, all.by_place[place].id)
    all.by_place[place] = nil
  end
end

--- Returns the id for a new banner, which takes the place of any other there.
---@param all Banners
---@param place string
---@param key? string
---@return string
function M.add(all, place, key)
  M.withdraw(all, place)
  all.serial = all.serial + 1
  all.by_place[place] = { id = "aw-" .. all.serial, key = key }
  return all.by_place[place].id
end

---@param all Banners
---@param keys table<string, boolean>
function M.keep_only(all, keys)
  for _, place in ipairs(lists.keys(all.by_place)) do
    local key = all.by_place[place].key
    if key and not keys[key] then
      M.withdraw(all, place)
    end
  end
end

return M
