-- This goes before the module. It writes down what WezTerm is given to draw, each time that aw's code is woken, and aw's timers.
do
  local wezterm = require 'wezterm'
  local folder = wezterm.home_dir .. '/probe/'

  local function count(name)
    local file <close> = assert(io.open(folder .. name, 'a'))
    file:write '.'
  end

  local function note_title(tab, title)
    local text = title == nil and '(default)' or type(title) == 'string' and title or ''
    for _, item in ipairs(type(title) == 'table' and title or {}) do
      text = text .. (item.Text or '')
    end
    local file = assert(io.open(folder .. 'next', 'w'))
    file:write(text)
    file:close()
    os.rename(folder .. 'next', folder .. 'tab-' .. tab.tab_id)
  end

  local on = wezterm.on
  wezterm.on = function(event, handler)
    if event ~= 'format-tab-title' then return on(event, handler) end
    on(event, function(tab, ...)
      local title = handler(tab, ...)
      count 'wakes'
      note_title(tab, title)
      return title
    end)
  end

  local timers = 0
  local function add_timers(change)
    timers = timers + change
    count 'wakes'
    local file <close> = assert(io.open(folder .. 'timers', 'w'))
    file:write(timers)
  end

  local sleep_ms, call_after = wezterm.sleep_ms, wezterm.time.call_after
  wezterm.sleep_ms = function(ms)
    add_timers(1)
    sleep_ms(ms)
    add_timers(-1)
  end
  wezterm.time.call_after = function(delay, callback)
    add_timers(1)
    call_after(delay, function()
      add_timers(-1)
      callback()
    end)
  end

  on('window-config-reloaded', function() count 'reloads' end)
end
