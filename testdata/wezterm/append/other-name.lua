local wezterm = require 'wezterm'
local os, aw = 'linux', {}
aw.initial_cols = os == 'linux' and 113 or 80
aw.keys = { { key = 'k', mods = 'ALT', action = wezterm.action.SendString 'own-key' } }
-- wezterm.on('format-tab-title', function() return 'old' end)
return aw --[[ not
return config; ]] -- the end
