-- Checks how the glue that argument 1 names fits into a user's config.
package.path = arg[0]:gsub("[%w_]+%.lua$", "?.lua")
local objects = require("objects")
local standin = require("standin")
local world = require("world")

local function equal(got, want)
  assert(got == want, ("got %q, want %q"):format(tostring(got), tostring(want)))
end

-- Loads a config, and returns the items of a background tab whose pane waits.
local function waiting_tab(config_function)
  standin.load(function(wezterm)
    return config_function(dofile(arg[1]), wezterm)
  end)
  world.set_var(world.panes[2], "aw_info", '{"state":"waiting","agent":"claude"}')
  world.set_var(world.panes[2], "aw_state", "waiting")
  world.pass(10)
  return world.bars[2]
end

local function with_handler(handler)
  return waiting_tab(function(aw, wezterm)
    aw.capture()
    wezterm.on("format-tab-title", handler)
    wezterm.on("format-tab-title", error)
    return aw.apply({})
  end)
end

local function foregrounds(items)
  local found = {}
  for _, item in ipairs(items) do
    found[#found + 1] = item.Foreground and (item.Foreground.Color or item.Foreground)
  end
  return table.concat(found, " ")
end

local function bindings(config)
  local found = {}
  for i, binding in ipairs(config.keys) do
    found[i] = binding.action.EmitEvent or binding.action
  end
  table.sort(found)
  return table.concat(found, " ")
end

local tests = {}

function tests.default_title_keeps_index_and_tab_title()
  standin.tabs[2].title = "api"
  local items = waiting_tab(function(aw)
    return aw.apply({ use_fancy_tab_bar = false, tab_and_split_indices_are_zero_based = true })
  end)
  standin.tabs[2].title = nil
  equal(standin.plain(items), " 1: ◆ api ")
  equal(foregrounds(items), "#f5a30a Default")
end

function tests.users_string_is_decorated()
  equal(standin.plain(with_handler(function(tab)
    return " [" .. tab.active_pane.title .. "] "
  end)), " ◆ [sh] ")
  equal(standin.plain(world.bars[1]), " [sh] ")
end

function tests.users_nil_gives_the_default()
  equal(standin.plain(with_handler(function() end)), "2: ◆ sh")
end

function tests.users_powerline_keeps_its_edge_and_colours()
  local items = with_handler(function()
    return {
      { Foreground = { Color = "#ffffff" } }, { Text = "\u{e0b2}" },
      { Background = { Color = "#ffffff" } }, { Foreground = { Color = "#111111" } }, { Text = " sh " },
      "ResetAttributes", { Text = "\u{e0b0}" },
    }
  end)
  equal(standin.plain(items), "\u{e0b2} ◆ sh \u{e0b0}")
  equal(foregrounds(items), "#ffffff #111111 #9f6906 #111111")
end

function tests.users_escapes_are_in_force_after_the_glyph()
  local style = "\27(B\27[0;1m\27[48:2::255:255:255m"
  local items = with_handler(function()
    return style .. " sh"
  end)
  equal(standin.plain(items), " ◆ sh")
  equal(foregrounds(items), "#9f6906 Default")
  equal(items[#items - 2].Text, style)
end

function tests.users_empty_title_still_has_the_glyph()
  for _, title in ipairs({ "", {}, { "ResetAttributes" } }) do
    equal(standin.plain(with_handler(function()
      return title
    end)):match("%S+"), "◆")
  end
end

function tests.users_handler_sees_the_agents_name()
  world.panes[2].title = "aw"
  local items = with_handler(function(tab)
    return ("%d %s %s"):format(tab.tab_index, tab.active_pane.title, tab.active_pane.foreground_process_name)
  end)
  world.panes[2].title = "sh"
  equal(standin.plain(items), " ◆ 1 claude /bin/claude")
end

local function running_tab(config, handler)
  world.panes[2].vars.aw_state = ""
  standin.load(function(wezterm)
    local aw = dofile(arg[1])
    aw.capture()
    wezterm.on("format-tab-title", handler)
    return aw.apply(config)
  end)
  world.set_var(world.panes[2], "aw_state", "")
  world.set_var(world.panes[2], "running", "sleep")
  world.pass(1)
  local drawn = standin.plain(world.bars[2])
  world.set_var(world.panes[2], "running", "")
  world.pass(1)
  return drawn
end

function tests.users_title_gets_no_command_name()
  equal(running_tab({}, function(tab)
    return " " .. tab.tab_index .. ": docs "
  end), " ▶ 1: docs ")
end

function tests.users_title_that_ignores_max_width_keeps_its_edges()
  for title, want in pairs({ ["2 ~/docs/aw"] = "2 ~/docs/aw", ["2 ~/docs/é/aw"] = "2 ~/docs/é/a", ["2 abcdef ghijk"] = "2 abcde ghij" }) do
    equal(running_tab({ use_fancy_tab_bar = false }, function()
      return { { Text = "\u{e0b6}" }, { Text = "\27[1m" .. title }, { Text = "\u{e0b4}" } }
    end), "\u{e0b6}▶ " .. want .. "\u{e0b4}")
  end
end

function tests.a_variable_that_the_users_handler_draws_is_not_drawn_again()
  local function draw(pane)
    return (pane.user_vars.running or "") ~= "" and " > sh" or " sh"
  end
  equal(running_tab({}, function(tab)
    return draw(tab.active_pane)
  end), " > sh")
  equal(running_tab({}, function(tab)
    return draw(tab.panes[1])
  end), " > sh")
  equal(running_tab({}, function(tab)
    return tab.active_pane.user_vars.other or " sh"
  end), " ▶ sh")
  equal(standin.plain(with_handler(function(tab)
    return draw(tab.active_pane)
  end)), " ◆ sh")
end

function tests.a_mac_shows_a_banner_though_wezterm_is_in_front_and_keeps_it()
  local linux = world.target_triple
  world.target_triple, standin.ran, objects.toasts = "aarch64-apple-darwin", {}, {}
  waiting_tab(function(aw)
    return aw.apply({})
  end)
  equal(table.concat(standin.ran):match("|osascript|%-e|on run argv.*end run\n|(.*)"), "claude is waiting for you|")
  equal(#objects.toasts, 0)
  world.focus(nil)
  world.set_var(world.panes[2], "aw_state", "error")
  world.pass(10)
  equal(objects.toasts[1], "agent failed: ")
  equal(objects.toast_ms, nil)
  world.target_triple = linux
  world.focus(world.windows[1])
end

function tests.glyph_works_with_the_rest_off()
  objects.toasts = {}
  local items = waiting_tab(function(aw, wezterm)
    wezterm.on("format-tab-title", function(tab)
      return aw.glyph(tab) .. "|" .. tostring(aw.color(tab, "#000000"))
    end)
    return {}
  end)
  equal(standin.plain(items), "◆|#f5a30a")
  equal(standin.plain(world.bars[1]), "|nil")
  equal(#objects.toasts, 0)
end

function tests.twice_is_harmless()
  objects.toasts = {}
  local items = waiting_tab(function(aw)
    return dofile(arg[1]).apply(aw.apply({}))
  end)
  equal(standin.plain(items), "2: ◆ sh")
  equal(bindings(world.config), "aw-deck aw-jump aw-unread")
  equal(#objects.toasts, 1)
  equal(#world.handlers["aw-jump"], 1)
end

function tests.users_keys_win_however_they_are_spelt()
  waiting_tab(function(aw)
    return aw.apply({ leader = { key = "a", mods = "CTRL|META" }, keys = {
      { key = "phys:Y", mods = "OPT | CTRL", action = "mine" },
      { key = "U", mods = "CTRL|ALT", action = "shifted" },
    } })
  end)
  equal(bindings(world.config), "aw-unread mine shifted")
end

function tests.a_spinner_does_not_pile_up_callbacks()
  waiting_tab(function(aw)
    return aw.apply({})
  end)
  world.set_var(world.panes[2], "aw_state", "working")
  world.pass(60)
  assert(world.kept_callbacks < 10, world.kept_callbacks .. " callbacks")
end

function tests.a_hidden_workspace_piles_up_no_callbacks_and_is_let_go_with_aw()
  waiting_tab(function(aw)
    return aw.apply({})
  end)
  world.windows[2].workspace = "other"
  world.set_var(world.panes[3], "aw_state", "idle")
  world.update_title(world.windows[1])
  world.pass(3600)
  assert(#world.tasks == 1 and world.kept_callbacks < 10, #world.tasks .. " timers, " .. world.kept_callbacks .. " callbacks")
  standin.load(function()
    return {}
  end)
  world.pass(61)
  equal(#world.tasks + world.kept_callbacks, 0)
  world.windows[2].workspace, world.panes[3].vars.aw_state = "default", ""
end

function tests.a_glue_that_only_draws_does_not_greet_tmux()
  standin.ran = {}
  waiting_tab(function(aw)
    aw.summary()
    return {}
  end)
  world.set_var(world.panes[2], "aw_info", '{"state":"","host":"here","socket":"/s","client":"/dev/tty1","greet":true}')
  world.set_var(world.panes[2], "aw_state", "")
  world.pass(1)
  equal(#standin.ran, 0)
  world.set_var(world.panes[2], "aw_info", "")
  world.set_var(world.panes[2], "aw_state", "")
  world.pass(1)
end

function tests.a_spinner_does_not_run_the_users_status_handler()
  local runs = 0
  waiting_tab(function(aw, wezterm)
    wezterm.on("update-status", function()
      runs = runs + 1
    end)
    return aw.apply({})
  end)
  world.set_var(world.panes[2], "aw_state", "working")
  world.pass(1)
  runs = 0
  world.pass(10)
  equal(runs, 0)
end

function tests.an_earlier_handler_is_reported_once()
  objects.toasts = {}
  for _ = 1, 2 do
    waiting_tab(function(aw, wezterm)
      wezterm.on("format-tab-title", function() end)
      return aw.apply({})
    end)
  end
  equal(select(2, table.concat(objects.toasts):gsub("aw install wezterm", "")), 1)
end

function tests.attaching_a_domain_asks_the_wrappers_once()
  standin.ran, world.panes[1].domain = {}, "server"
  for _ = 1, 2 do
    waiting_tab(function(aw)
      return aw.apply({})
    end)
  end
  world.panes[1].domain = nil
  equal(select(2, table.concat(standin.ran):gsub("kill %-s WINCH", "")), 1)
end

standin.open({ { 1 }, { 2 } })
standin.open({ { 3 } })
world.focused = world.windows[1]
for name, test in pairs(tests) do
  local ok, problem = xpcall(test, debug.traceback)
  assert(ok, name .. ": " .. tostring(problem))
end
