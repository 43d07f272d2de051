"""Prints the microseconds of one redraw by the glue that argument 1 names: with 10 tabs, then with 100."""

import json
import runpy
import sys
import time

import standin

STATES = ("working", "waiting", "done", "idle", "error")

boss = standin.Boss()
standin.install(boss)
boss.open([[pane] for pane in range(10)])
boss.open([[pane] for pane in range(10, 110)])
watcher = runpy.run_path(sys.argv[1])
for pane, window in boss.window_id_map.items():
    state = STATES[pane % len(STATES)]
    for name, value in (("aw_info", json.dumps({"state": state, "agent": "claude"})), ("aw_state", state)):
        watcher["on_set_user_var"](boss, window, {"key": name, "value": value})
boss.let_pass(1)


def redraw_time(manager):
    start = time.process_time()
    for _ in range(1000 // len(manager)):
        manager.mark_tab_bar_dirty()
        boss.render()
    return (time.process_time() - start) / (1000 // len(manager)) * 1e6


rounds = [[redraw_time(manager) for manager in boss.all_tab_managers] for _ in range(30)]
print(*(round(min(times)) for times in zip(*rounds)))
