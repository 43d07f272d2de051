local wezterm = require 'wezterm'
return {
  initial_cols = 113,
  keys = { { key = 'k', mods = 'ALT', action = wezterm.action.SendString 'own-key' } },
}
