"""Tells a connection that has dropped from an agent that has left."""

from __future__ import annotations

from dataclasses import dataclass

from .records import Record, display_name


@dataclass
class Context:
    """What the terminal itself knows of a pane at the moment when a variable is set."""

    host_names: list[str]
    program: str = ""  # This is the name of the program in the foreground.
    is_alternate: bool = False  # The pane shows its alternate screen.
    folder: str = ""


def is_cut_off(record: Record, carrier: str, context: Context) -> bool:
    host = record.server.host if record.server else record.host
    is_remote = carrier == "ssh" or host not in ("", *context.host_names)
    # A tmux that detaches may be too late to clear its records, but it always leaves the alternate screen.
    has_detached = record.server and not context.is_alternate
    return is_remote and not has_detached and record.of_agent and record.state in ("working", "waiting")


def lost_connection(records: list[Record], carrier: str, context: Context) -> Record | None:
    """Returns the error to show, if there is one, when a shell's prompt clears records that their producer has not.

    The carrier is the program that had the foreground when they came. While it still does, the prompt is that of the far end.
    """
    lost = [record for record in records if is_cut_off(record, carrier, context)]
    if not lost or context.program == carrier:
        return None
    name = display_name(lost[0]) + (f" and {len(lost) - 1} more" if len(lost) > 1 else "")
    return Record("error", name=name, host=lost[0].host, cwd=lost[0].cwd, message="lost the connection", ended=True, is_lost=True)
