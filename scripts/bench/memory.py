"""The memory of a command and of its browser. Needs Linux."""

import re
from contextlib import suppress
from pathlib import Path


def megabytes(pid: int) -> float:
    """The proportional set size, so that pages which processes share count once."""
    with suppress(OSError):
        found = re.search(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        return int(found[1]) / 1024 if found else 0
    return 0


def browser(home: Path, command: int) -> set[int]:
    """The Chromium that uses this data folder, with its host and all that it started."""
    parents, found = {}, set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            pid, parent = int(folder.name), int((folder / "stat").read_text().rsplit(")", 1)[1].split()[1])
            parents[pid] = parent
            if f"--user-data-dir={home}".encode() in (folder / "cmdline").read_bytes():
                found |= {pid, parent}
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {command}
