"""A kitten that prints the microseconds of one redraw of a real kitty's tab bar, with the glue installed.

It opens a window of 10 tabs and one of 100, each tab with an agent, and times them in turn.
"""

import json
import time

from kittens.tui.handler import result_handler

STATES = ("working", "waiting", "done", "idle", "error")


def main(args):
    pass


def open_window(boss, tabs):
    manager = boss.os_window_map[boss.add_os_window()]
    while len(manager) < tabs:
        manager.new_tab()
    for i, tab in enumerate(manager):
        state = STATES[i % len(STATES)]
        tab.active_window.set_user_var("aw_info", json.dumps({"state": state, "agent": "claude"}))
        tab.active_window.set_user_var("aw_state", state)
    manager.resize()
    return manager


def redraw_time(manager):
    count = 300 // len(manager)
    start = time.thread_time()
    for _ in range(count):
        manager.update_tab_bar_data()
    return (time.thread_time() - start) / count * 1e6


@result_handler(no_ui=True)
def handle_result(args, answer, window_id, boss):
    managers = [open_window(boss, 10), open_window(boss, 100)]
    rounds = [[redraw_time(manager) for manager in managers] for _ in range(10)]
    return " ".join(str(round(min(times))) for times in zip(*rounds))
