"""Plays the steps of a case on the glue that argument 1 names: a JSON step a line in, what can be seen a line out."""

import json
import os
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
    boss.focused = window_of(pane).os_window_id
    boss.set_active_window(window_of(pane))


def step_blur():
    window, boss.focused = boss.active_window, 0
    window.tell(boss, "on_focus_change", {"focused": False})


def step_wait(seconds):
    boss.let_pass(float(seconds))


def step_close(pane):
    window = window_of(pane)
    window.tell(boss, "on_close", {})
    window.tab.remove(boss.window_id_map.pop(window.id))
    window.tab.active_window = window.tab[0]
    window.tab.manager.mark_tab_bar_dirty()


def step_press(chord):
    boss.dispatch_possible_special_key(standin.parse_shortcut(chord))


def step_pick(row):
    boss.chosen(boss.deck[int(row) - 1][0] if int(row) else None)


def step_name(pane, name):
    window_of(pane).tab.name = name
    window_of(pane).title_updated()


def step_reload():
    boss.load_config_file()


def step_hostname(name):
    boss.host_name = name


def step_sway():
    os.environ["SWAYSOCK"], os.getpid = "socket", lambda: 1


def step_wayland():
    boss.is_wayland = True


def step_screen(pane, screen):
    window_of(pane).is_alternate = screen == "alternate"


def step_program(pane, name):
    window_of(pane).program = name


def step_folder(pane, path):
    window_of(pane).cwd_of_child = path


def step_desktop():
    boss.notification_manager = standin.NotificationManager(boss)


def step_click(number):
    boss.banners.pop(int(number) - 1).click()


def step_summary():
    boss.summary = sys.modules["aw"].summary()


def observe():
    if problems := sys.modules["aw"].glue.write_report.__globals__["PROBLEMS"]:
        sys.exit(str(problems))
    lines = [line for manager in boss.all_tab_managers for line in manager.bar.lines.values()]
    notices, ran, boss.notices, boss.ran = boss.notices, boss.ran, [], []
    typed, boss.typed = boss.typed, []
    return {
        "tabs": ["".join(line) for line in lines],
        "colors": [f"#{line.colors[min(line.colors)]:06x}" if line.colors else "" for line in lines],
        "deck": [row for _, row in boss.deck],
        "notices": notices,
        "ran": ran,
        "typed": typed,
        "banners": [banner.title for banner in boss.banners] if hasattr(boss, "notification_manager") else [],
        "summary": boss.summary,
        "awake": boss.awake,
        "timer": bool(boss.timers),
        "active": boss.active_window.id if boss.focused else 0,
    }


standin.install(boss)
boss.open([[11, 12], [21, 22], [31, 32]])
boss.open([[41, 42]])
runpy.run_path(sys.argv[1], run_name="__kitty_watcher__")
for line in sys.stdin:
    name, *arguments = json.loads(line)
    globals()["step_" + name](*arguments)
    boss.let_pass(0.01)
    # The cases are for all readers, and only kitty has a larger circle for idle.
    print(json.dumps(observe(), ensure_ascii=False).replace("◯", "○"), flush=True)
