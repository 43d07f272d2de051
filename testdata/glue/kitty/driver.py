"""Plays the steps of a case on the glue that argument 1 names: a JSON step a line in, what can be seen a line out."""

import json
import runpy
import sys

import standin

boss = standin.Boss()


def window_of(pane):
    return boss.window_id_map[int(pane)]


def step_set(pane, name, value):
    window_of(pane).tell(boss, "on_set_user_var", {"key": name, "value": value})


def step_title(pane, title):
    window_of(pane).child_title = title
    window_of(pane).title_updated()
    window_of(pane).tell(boss, "on_title_change", {"title": title})


def step_look(pane):
    boss.set_active_window(window_of(pane), switch_os_window_if_needed=True)


def step_blur():
    window, boss.focused = boss.active_window, 0
    boss.watcher["on_focus_change"](boss, window, {"focused": False})


def step_wait(seconds):
    boss.let_pass(float(seconds))


def step_close(pane):
    window = window_of(pane)
    boss.watcher["on_close"](boss, window, {})
    window.tab.remove(boss.window_id_map.pop(window.id))
    window.tab.active_window = window.tab[0]
    window.tab.manager.mark_tab_bar_dirty()


def step_press(chord):
    boss.dispatch_possible_special_key(chord)


def step_pick(row):
    boss.chosen(boss.deck[int(row) - 1][0] if int(row) else None)


def observe():
    lines = [line for manager in boss.all_tab_managers for line in manager.bar.lines.values()]
    notices, ran, boss.notices, boss.ran = boss.notices, boss.ran, [], []
    return {
        "tabs": ["".join(line) for line in lines],
        "colors": [f"#{line.colors[min(line.colors)]:06x}" if line.colors else "" for line in lines],
        "deck": [row for _, row in boss.deck],
        "notices": notices,
        "ran": ran,
        "awake": boss.awake,
        "timer": bool(boss.timers),
        "active": boss.active_window.id if boss.focused else 0,
    }


standin.install(boss)
boss.open([[11, 12], [21, 22], [31, 32]])
boss.open([[41, 42]])
boss.watcher = runpy.run_path(sys.argv[1], run_name="__kitty_watcher__")
for new in boss.window_id_map.values():
    boss.watcher["on_resize"](boss, new, {})
for line in sys.stdin:
    name, *arguments = json.loads(line)
    globals()["step_" + name](*arguments)
    boss.let_pass(0.01)
    print(json.dumps(observe()), flush=True)
