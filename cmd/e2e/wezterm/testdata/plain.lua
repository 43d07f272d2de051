local wezterm = require 'wezterm'
local config = wezterm.config_builder()
config.initial_cols, config.initial_rows = 100, 12
config.default_prog = { 'cat' }
config.unix_domains = { { name = 'kept', no_serve_automatically = true } }
-- MORE
return config
