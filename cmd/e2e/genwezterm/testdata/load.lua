-- Loads a config as WezTerm does, on a `wezterm` with just what the samples use, and prints what came of it.
local home = os.getenv 'HOME'
package.path = home .. '/.config/wezterm/?.lua'
package.loaded.wezterm = {
  home_dir = home,
  config_dir = home,
  target_triple = 'x86_64-unknown-linux-gnu',
  config_builder = function() return {} end,
  action = { SendString = function(text) return text end },
  on = function() end,
  add_to_config_reload_watch_list = function() end,
}

local file = assert(io.open(arg[1]))
local source = file:read('a'):gsub('^\u{FEFF}', '')
local config = (load('return ' .. source) or assert(load(source)))()
local key = config.keys and config.keys[1].action
io.write(('%s %s %s'):format(config.initial_cols, key, config.calls), table.unpack(config.font_dirs or {}))
