"""The private folder for files that hold screen text, which must not outlive the boot."""

from __future__ import annotations

import contextlib
import os
import stat


def runtime_folder() -> str:
    base = os.environ.get("XDG_RUNTIME_DIR", "")
    with contextlib.suppress(OSError):
        if os.path.isabs(base) and os.stat(base).st_uid == os.getuid():
            return os.path.join(base, "aw", "panes")
    return f"/tmp/aw-{os.getuid()}/panes"


def runtime_path(ending: str) -> str:
    return os.path.join(runtime_folder(), f"kitty-{os.getpid()}.{ending}")


def check_runtime_folder() -> None:
    """Makes the folder if need be. Anyone can make one in /tmp, so it fails for one that is not the user's alone."""
    for folder in (os.path.dirname(runtime_folder()), runtime_folder()):
        with contextlib.suppress(FileExistsError):
            os.mkdir(folder, 0o700)
        found = os.lstat(folder)
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid():
            raise PermissionError(f"{folder} is not a folder of yours")
        if found.st_mode & 0o077:
            os.chmod(folder, 0o700)


def remove_runtime_files() -> None:
    for ending in ("json", "bell"):
        with contextlib.suppress(OSError):
            os.remove(runtime_path(ending))
