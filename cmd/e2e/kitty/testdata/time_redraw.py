"""A kitten that gives every tab an agent, and prints the microseconds of one redraw of each OS window's tab bar."""

import json
import time

from kittens.tui.handler import result_handler

STATES = ("working", "waiting", "done", "idle", "error")


def main(args):
    pass


def redraw_time(manager):
    count = 100 // len(manager)
    start = time.thread_time()
    for _ in range(count):
        manager.tab_bar.update(manager.tab_bar_data)
    return (time.thread_time() - start) / count * 1e6


@result_handler(no_ui=True)
def handle_result(args, answer, window_id, boss):
    for window in boss.all_windows:
        state = STATES[window.id % len(STATES)]
        window.set_user_var("aw_info", json.dumps({"state": state, "agent": "claude"}))
        window.set_user_var("aw_state", state)
    rounds = [[redraw_time(manager) for manager in boss.all_tab_managers] for _ in range(5)]
    return " ".join(str(round(min(times))) for times in zip(*rounds))
