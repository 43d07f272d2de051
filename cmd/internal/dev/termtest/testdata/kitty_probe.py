"""A second watcher, which writes down each tab bar as it is drawn. Reading the files does not wake kitty."""

import json
import os

from kitty.tabs import TabManager

history = {}
plain_update = TabManager.update_tab_bar_data


def update(manager):
    plain_update(manager)
    line = manager.tab_bar.screen.line(0)
    drawn = history.setdefault(manager.os_window_id, [])
    drawn.append(str(line))
    path = os.path.expanduser(f"~/bar-{manager.os_window_id}.json")
    with open(path + ".new", "w") as file:
        json.dump({"text": str(line), "ansi": line.as_ansi(), "draws": len(drawn), "history": drawn}, file)
    os.replace(path + ".new", path)


TabManager.update_tab_bar_data = update
