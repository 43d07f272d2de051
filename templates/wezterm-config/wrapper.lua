-- >>> aw >>>
-- Runs the config below, then adds agents' states to its tabs if aw is installed. To remove: aw uninstall wezterm
return (function(own_config)
  local _, aw = pcall(dofile, require('wezterm').home_dir .. '/.local/share/aw/wezterm.lua')
  if type(aw) ~= 'table' then return own_config() end
  aw.capture()
  return aw.apply(own_config() or {})
end)(function(...) -- luacheck: no unused args
-- <<< aw <<<
-- CONFIG
-- >>> aw >>>
end)
-- <<< aw <<<
