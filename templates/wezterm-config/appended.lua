return {}
-- CONFIG
-- >>> aw >>>
-- Continues the return above: adds agents' states to the tabs if aw is installed. To remove: aw uninstall wezterm
| setmetatable({}, { __bor = function(own_config)
  local _, aw = pcall(dofile, require('wezterm').home_dir .. '/.local/share/aw/wezterm.lua')
  return type(aw) == 'table' and aw.apply(own_config) or own_config
end })
-- <<< aw <<<
