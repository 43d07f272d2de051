local wezterm = require 'wezterm'
local config = wezterm.config_builder()
config.initial_cols = 113
config.keys = { { key = 'k', mods = 'ALT', action = wezterm.action.SendString 'own-key' } }
return config or {}
