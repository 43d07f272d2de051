-- Binds the glue's keys. A key that the user's config has taken is left alone.
local wezterm = require("wezterm")
local lists = require("aw.lists")
local options = require("aw.options")

local M = {}

local KEY_NAMES = {
  space = "Space", enter = "Enter", tab = "Tab", escape = "Escape", backspace = "Backspace", insert = "Insert",
  delete = "Delete", home = "Home", ["end"] = "End", page_up = "PageUp", page_down = "PageDown",
  up = "UpArrow", down = "DownArrow", left = "LeftArrow", right = "RightArrow",
}
local MODIFIER_ALIASES = { opt = "alt", meta = "alt", cmd = "super", win = "super" }

-- Returns the same text for every way of writing a key, such as "OPT|CTRL" with "phys:Y" and "CTRL|ALT" with "y".
local function spelling(key, mods)
  local set = { shift = key:gsub("^mapped:", ""):find("^%u$") }
  for word in (mods or ""):lower():gmatch("%a+") do
    set[MODIFIER_ALIASES[word] or word] = word ~= "none" or nil
  end
  return table.concat(lists.keys(set), "+") .. " " .. key:gsub("^%a+:", ""):lower()
end

--- Adds the bindings whose keys the config has not taken.
---@param config table
function M.bind(config)
  local taken, bindings = {}, { table.unpack(config.keys or {}) }
  for _, binding in ipairs({ config.leader or {}, table.unpack(bindings) }) do
    taken[spelling(tostring(binding.key), binding.mods)] = true
  end
  for _, name in ipairs(lists.keys(options.keys)) do
    local chord = options.keys[name]
    local key = KEY_NAMES[chord.key] or chord.key:gsub("^f(%d)", "F%1")
    local mods = table.concat(chord.mods, "|"):upper()
    if not taken[spelling(key, mods)] then
      -- Of two bindings of one key the later wins, so ours go first.
      local action = wezterm.action.EmitEvent("aw-" .. name)
      table.insert(bindings, 1, { key = key, mods = mods ~= "" and mods or "NONE", action = action })
    end
  end
  config.keys = bindings
end

--- Tells whether a key runs the action, and no later binding has taken that key.
---@param config table a window's effective config
---@param action string
function M.is_bound(config, action)
  local events = {}
  for _, binding in ipairs(config.keys or {}) do
    events[spelling(tostring(binding.key), binding.mods)] = type(binding.action) == "table" and binding.action.EmitEvent
  end
  for _, event in pairs(events) do
    if event == "aw-" .. action then
      return true
    end
  end
  return false
end

return M
