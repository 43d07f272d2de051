"""Keeps a tab's badge and its title from saying the same thing twice. The records are those of the pane that has the title."""

from __future__ import annotations

import re

from .records import Record, folder_name, given_name
from .text import words

# A terminal gives one of these titles to a pane whose program is `aw wrap`.
WRAPPER_TITLE = re.compile(r"aw( |$)|[^ ]*/aw wrap ")
# Agents begin their titles with a status mark: a clock, a shape, a dingbat or a Braille pattern, or Codex's "[ ! ]".
STATUS_MARK = re.compile(r"^([\u23e9-\u23ff\u25a0-\u25ff\u2700-\u27bf\u2800-\u28ff][\ufe0e\ufe0f]?|\[ [!.] \]) +(?=[^ ])")
# These words of agents' titles name no task. Nor does a path, a flag or a mark.
STOCK_WORDS = "oc code cli github node ready starting working thinking action required"
STOCK_PARTS = re.compile("(^| )(~|/|--)[^ ]*|…|π|·")


def own_agent(records: list[Record]) -> Record | None:
    """Returns the agent that runs in the pane itself, and not in a tmux there."""
    return next((record for record in records if record.agent and not record.server), None)


def best_label(record: Record) -> str:
    """Every project has a main branch, so that one comes with its project."""
    is_common = record.project and record.branch in ("main", "master")
    return given_name(record) or (f"{record.project}:{record.branch}" if is_common else record.branch) or record.title


def agent_title(title: str, records: list[Record]) -> str:
    """Returns the agent's label if the terminal has named the pane after the wrapper, and otherwise the title."""
    agent = own_agent(records)
    return best_label(agent) or agent.name or agent.agent if agent and WRAPPER_TITLE.match(title) else title


def lower_words(text: str) -> set[bytes]:
    """Only ASCII has letter case here, as in the Lua."""
    return {word.encode(errors="replace").lower() for word in words(text)}


def is_stock(title: str, agent: Record) -> bool:
    return lower_words(STOCK_PARTS.sub(" ", title)) <= lower_words(f"{STOCK_WORDS} {agent.agent} {agent.project} {folder_name(agent)}")


def tab_title(title: str, records: list[Record]) -> str:
    """A title that names only the agent, its folder or a status gives way to a label. One that names the task loses all else."""
    if any(record.of_agent for record in records):
        title = STATUS_MARK.sub("", title)
    agent = own_agent(records)
    if not agent or not agent.of_agent:
        return title
    if is_stock(title, agent):
        return best_label(agent) or title
    return agent.title if agent.title and is_stock(title.replace(agent.title, " ", 1), agent) else title


def running_command(records: list[Record]) -> str:
    return next((record.name for record in records if record.shown == "running"), "")


def command_to_name(title: str, records: list[Record]) -> str:
    """Returns the running command, unless the title names it already or may be the title of an agent beside it in tmux."""
    command = running_command(records)
    if not command or any(record.of_agent for record in records):
        return ""
    return "" if any(word.rpartition("/")[2] == command for word in title.split(" ")) else command
