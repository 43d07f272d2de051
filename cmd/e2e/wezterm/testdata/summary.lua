require('wezterm').on('update-status', function(window)
  local aw = package.loaded.aw
  local summary = aw and aw.summary() or ''
  window:set_right_status(summary .. ' ')
  local file <close> = assert(io.open(require('wezterm').home_dir .. '/status', 'w'))
  file:write('<', summary, '>')
end)
