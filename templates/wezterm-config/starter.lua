local wezterm = require 'wezterm'
local config = wezterm.config_builder()

-- Your own settings go here; aw adds its part afterwards.

return config
