-- >>> aw >>>
-- Runs the config below, then adds agents' states to its tabs if aw is installed. To remove: aw uninstall wezterm
return (function(own_config)
  local _, aw = pcall(dofile, require('wezterm').home_dir .. '/.local/share/aw/wezterm.lua')
  if type(aw) ~= 'table' then return own_config() end
  aw.capture()
  return aw.apply(own_config() or {})
end)(function(...) -- luacheck: no unused args
-- <<< aw <<<
local wezterm = require("wezterm")
local config = wezterm.config_builder()
config.font_size = 13
return config

-- >>> aw >>>
end)
-- <<< aw <<<
