-- Keeps count of the banners on the desktop, so that a pane has one at most and none outlives its reason.
local lists = require("aw.lists")

local M = {}

-- tmux may take a record from one client a moment before it gives it to another.
local MOVE_S = 0.875

---@class Banner
---@field id string
---@field key? string that of its episode's mark, if it tells of an episode
---@field may_move? boolean its record came from tmux
---@field missing_since? number

---@class Banners
---@field by_place table<string, Banner>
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
---@param may_move? boolean
---@return string
function M.add(all, place, key, may_move)
  M.withdraw(all, place)
  all.serial = all.serial + 1
  all.by_place[place] = { id = "aw-" .. all.serial, key = key, may_move = may_move }
  return all.by_place[place].id
end

---@param all Banners
---@param keys table<string, boolean>
---@param now number
---@param reached fun(moment: number): boolean
function M.keep_only(all, keys, now, reached)
  for _, place in ipairs(lists.keys(all.by_place)) do
    local banner = all.by_place[place]
    banner.missing_since = banner.key and not keys[banner.key] and (banner.missing_since or now) or nil
    if banner.missing_since and (not banner.may_move or reached(banner.missing_since + MOVE_S)) then
      M.withdraw(all, place)
    end
  end
end

return M
