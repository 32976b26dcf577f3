"""What is timed. Every trial checks its outcome, so that looking too early shows as a wrong answer."""

import re
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import pages
from .driver import Driver, find
from .site import TO_READ, Site

TRIALS = ["start", "click", "late", "form", "observe"]
START, CLICK, FORM, MEMORY = "start", "click", "form", "memory"
LATE = {f"{ms:,} ms late, by {way}": (way, ms) for ms in (400, 1200) for way in ("fetch", "timer")}
*ORDINARY, LARGE = TO_READ
#: Not timed: lets a page's load, or a browser's start or end, be over.
PAUSE_SECONDS = 0.3
AFTER_START_SECONDS = 2
LONGEST_TRIAL_SECONDS = 90


@dataclass(frozen=True)
class Sample:
    #: Milliseconds, or for memory megabytes.
    amount: float
    right: bool = True
    characters: int = 0


Samples = dict[str, list[Sample]]


def _ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


class Trials:
    def __init__(self, tool: Driver, site: Site, runs: int) -> None:
        self.tool, self.site, self.runs = tool, site, runs
        self.samples: Samples = defaultdict(list)

    def run(self, chosen: list[str]) -> None:
        try:
            signal.alarm(LONGEST_TRIAL_SECONDS)
            # The first start fills the system's file cache.
            self.tool.start()
            self.visit("form")
            if "start" in chosen:
                self.repeat(START, self.restart)
            time.sleep(AFTER_START_SECONDS)
            if "click" in chosen:
                self.repeat(CLICK, lambda: self.click("now", 0))
            if "form" in chosen:
                self.repeat(FORM, self.fill)
            for row, (way, ms) in LATE.items() if "late" in chosen and self.tool.is_agent else []:
                self.repeat(row, lambda: self.click(way, ms))
            if "observe" in chosen:
                for title in TO_READ:
                    self.repeat(title, lambda: self.read(title))
                if self.tool.is_agent:
                    self.samples[MEMORY].append(self.peak_memory())
        finally:
            signal.alarm(0)
            self.tool.stop()

    def repeat(self, row: str, trial: Callable[[], Sample]) -> None:
        for _ in range(self.runs):
            signal.alarm(LONGEST_TRIAL_SECONDS)
            self.samples[row].append(trial())
        print(f"{self.tool.name}, {row}:", *(f"{it.amount:.0f}" for it in self.samples[row]), file=sys.stderr)

    def visit(self, path: str) -> None:
        self.tool.open(f"{self.site.url}/{path}")
        time.sleep(PAUSE_SECONDS)

    def restart(self) -> Sample:
        self.tool.stop()
        time.sleep(3 * PAUSE_SECONDS)
        start = time.perf_counter()
        self.tool.start()
        self.tool.open(f"{self.site.url}/form")
        seen = self.tool.observe()
        return Sample(_ms_since(start), "Send" in seen)

    def click(self, way: str, ms: int) -> Sample:
        """A late result is timed from its arrival in the page."""
        self.visit(f"button/{way}/{ms}")
        button = self.tool.handle(self.tool.observe(), "Check")
        start = time.perf_counter()
        self.tool.click(button)
        seen = self.tool.observe()
        took, now = _ms_since(start), time.time() * 1000
        if arrived := re.search(rf"{pages.ARRIVED} (\d+)", seen):
            return Sample(now - int(arrived[1]) if ms else took)
        time.sleep(max(0, ms - took) / 1000 + PAUSE_SECONDS)
        if pages.ARRIVED not in self.tool.observe():
            raise RuntimeError("its click was lost")
        return Sample(took, right=False)

    def fill(self) -> Sample:
        self.visit("form")
        seen = self.tool.observe()
        values = {self.tool.handle(seen, name): value for name, value in pages.BOOKING.items()}
        button = self.tool.handle(seen, "Send")
        self.site.posts.clear()
        start = time.perf_counter()
        self.tool.submit(values, button)
        seen = self.tool.observe()
        took = _ms_since(start)
        time.sleep(PAUSE_SECONDS)
        return Sample(took, pages.BOOKED in seen and self.site.posts == [pages.BOOKING])

    def read(self, title: str) -> Sample:
        self.visit(f"read/{title}")
        start = time.perf_counter()
        seen = self.tool.observe()
        return Sample(_ms_since(start), f"{title} page" in seen, len(seen))

    def peak_memory(self) -> Sample:
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self.tool.processes())
        return Sample(sum(int(find(r"VmHWM:\s+(\d+)", status)) for status in statuses) / 1024)
