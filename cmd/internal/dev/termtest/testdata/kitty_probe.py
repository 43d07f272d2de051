"""A second watcher, which writes down each tab bar as it is drawn, and how many timers the glue has.

Reading its files does not wake kitty.
"""

import json
import os

from kitty import fast_data_types as native
from kitty.tabs import TabManager

history = {}
timers = set()
plain_update, add_timer, remove_timer = TabManager.update_tab_bar_data, native.add_timer, native.remove_timer


def write(name, text):
    path = os.path.expanduser("~/" + name)
    with open(path + ".new", "w") as file:
        file.write(text)
    os.replace(path + ".new", path)


def update(manager):
    plain_update(manager)
    line = manager.tab_bar.screen.line(0)
    drawn = history.setdefault(manager.os_window_id, [])
    drawn.append(str(line))
    bar = {"text": str(line), "ansi": line.as_ansi(), "draws": len(drawn), "history": drawn}
    write(f"bar-{manager.os_window_id}.json", json.dumps(bar))


def add_counted_timer(callback, delay, repeats):
    if getattr(callback, "__qualname__", "") != "Alarm._ring":
        return add_timer(callback, delay, repeats)

    def ring(timer):
        timers.discard(timer)
        callback(timer)
        write("timers", f"<{len(timers)}>")

    # kitty may call a timer that it has just removed.
    kept_alive.append(ring)
    timer = add_timer(ring, delay, repeats)
    timers.add(timer)
    write("timers", f"<{len(timers)}>")
    return timer


def remove_counted_timer(timer):
    timers.discard(timer)
    write("timers", f"<{len(timers)}>")
    remove_timer(timer)


kept_alive = []
TabManager.update_tab_bar_data, native.add_timer, native.remove_timer = update, add_counted_timer, remove_counted_timer
