-- This file hides ~/.config/wezterm/wezterm.lua from WezTerm, so it loads that one. Keep your settings there.
local wezterm = require 'wezterm'

local function run(dir, source)
  wezterm.config_dir, wezterm.config_file = dir, dir .. '/wezterm.lua'
  wezterm.add_to_config_reload_watch_list(wezterm.config_file)
  local name = '@' .. wezterm.config_file
  source = source:gsub('^\u{FEFF}', '')
  local config = (load('return ' .. source, name) or assert(load(source, name)))() or {}

  -- WezTerm would look for these beside this file.
  local function rooted(path) return path:sub(1, 1) == '/' and path or dir .. '/' .. path end
  for index, path in ipairs(config.font_dirs or {}) do config.font_dirs[index] = rooted(path) end
  if config.window_background_image then config.window_background_image = rooted(config.window_background_image) end
  return config
end

local first = (os.getenv 'XDG_CONFIG_HOME' or ''):match '.+' or wezterm.home_dir .. '/.config'
for root in (first .. ':' .. (os.getenv 'XDG_CONFIG_DIRS' or '')):gmatch '[^:]+' do
  local file <close> = io.open(root .. '/wezterm/wezterm.lua')
  if file then return run(root .. '/wezterm', file:read 'a') end
end
return {}
