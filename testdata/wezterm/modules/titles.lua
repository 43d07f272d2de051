local wezterm = require 'wezterm'
wezterm.on('format-tab-title', function(tab)
  return { { Foreground = { Color = 'teal' } }, { Text = ' own' .. tab.tab_index .. ' ' } }
end)
