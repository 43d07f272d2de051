local wezterm = require 'wezterm'
local config = wezterm.config_builder()
config.initial_cols = 113
config.keys = { { key = 'k', mods = 'ALT', action = wezterm.action.SendString 'own-key' } }
wezterm.on('format-tab-title', function(tab)
  return { { Foreground = { Color = 'teal' } }, { Text = ' own' .. tab.tab_index .. ' ' } }
end)
return config
