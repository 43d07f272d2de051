-- Put before the module, it writes down what WezTerm is given to draw, and each time that aw's code is woken.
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

  for owner, name in pairs { [wezterm] = 'sleep_ms', [wezterm.time] = 'call_after' } do
    local wait = owner[name]
    owner[name] = function(...)
      count 'wakes'
      return wait(...)
    end
  end

  on('window-config-reloaded', function() count 'reloads' end)
end
