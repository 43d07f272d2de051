"""Starts programs."""

from __future__ import annotations

import signal
import subprocess
import sys

from .features import feature
from .options import OPTIONS


def find_program(name: str) -> str:
    """kitty also looks in folders that the PATH of a desktop launcher lacks."""
    with feature("finding programs outside the PATH"):
        from kitty.utils import which

        return str(which(name) or name)
    return name


def spawn(argv: list[str], stdin: int = subprocess.DEVNULL) -> subprocess.Popen[bytes] | None:
    """Starts a program, if argv is not empty. kitty reaps it."""
    if not argv:
        return None
    try:
        return subprocess.Popen(
            [find_program(argv[0]), *argv[1:]],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            # The child would otherwise inherit the signals that kitty has blocked.
            preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, ()),  # noqa: PLW1509
        )
    except OSError as error:
        print(f"aw: cannot run {argv[0]}: {error}", file=sys.stderr, flush=True)
        return None


class WakeLock:
    """Keeps the machine awake. The program that does so waits on a pipe, so it ends with kitty even if kitty is killed."""

    def __init__(self) -> None:
        self.holder: subprocess.Popen[bytes] | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and not self.holder:
            self.holder = spawn(["sh", "-c", OPTIONS["scripts"]["awake"]], subprocess.PIPE)
        elif not wanted and self.holder and self.holder.stdin:
            self.holder.stdin.close()
            self.holder = None
