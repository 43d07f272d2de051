"""Keeps a tab's badge and its title from saying the same thing twice. The records are those of the pane that has the title."""

from __future__ import annotations

import re

from .records import Record

# A terminal gives one of these titles to a pane whose program is `aw wrap`.
WRAPPER_TITLE = re.compile(r"aw( |$)|[^ ]*/aw wrap ")
# Agents begin their titles with a status mark: a clock, a shape, a dingbat or a Braille pattern, or Codex's "[ ! ]".
STATUS_MARK = re.compile(r"^([\u23e9-\u23ff\u25a0-\u25ff\u2700-\u27bf\u2800-\u28ff]\ufe0f?|\[ [!.] \]) +(?=[^ ])")


def agent_title(title: str, records: list[Record]) -> str:
    """Returns the agent's name if the terminal has named the pane after the wrapper, and otherwise the title."""
    names = [record.name or record.agent for record in records if record.agent and not record.server]
    return names[0] if names and WRAPPER_TITLE.match(title) else title


def without_status_mark(title: str, records: list[Record]) -> str:
    return STATUS_MARK.sub("", title) if any(record.of_agent for record in records) else title


def running_command(records: list[Record]) -> str:
    return next((record.name for record in records if record.shown == "running"), "")


def command_to_name(title: str, records: list[Record]) -> str:
    """Returns the running command, unless the title names it already or may be the title of an agent beside it in tmux."""
    command = running_command(records)
    if not command or any(record.of_agent for record in records):
        return ""
    return "" if any(word.rpartition("/")[2] == command for word in title.split(" ")) else command
