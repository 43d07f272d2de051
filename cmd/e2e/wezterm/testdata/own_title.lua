-- luacheck: globals config
config.use_fancy_tab_bar = false
-- It has round edges, ignores max_width, and draws the variable attention by itself.
require('wezterm').on('format-tab-title', function(tab)
  local mark = ''
  for _, pane in ipairs(tab.panes) do
    mark = pane.user_vars.attention == '1' and '!' or mark
  end
  local title = (tab.tab_index + 1 .. ' ' .. tab.active_pane.title):sub(1, 14) .. mark
  return { { Text = '\u{e0b6}' }, { Text = title }, { Text = '\u{e0b4}' } }
end)
