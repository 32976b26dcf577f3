"""What the batch, prediction and replay benchmarks share: a data folder, the practice site, and a browser that stays open."""

import argparse
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Event = dict[str, Any]


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--tiller", default=ROOT / "target/release/tiller", type=Path, metavar="PROGRAM")
    return options


@dataclass
class Stage:
    tiller: Path
    home: Path

    @contextmanager
    def start(self, *args: str) -> Iterator[tuple[int, Iterator[Event]]]:
        """Gives the command's process id and its lines of JSON, and ends it afterwards."""
        env = os.environ | {"TILLER_HOME": str(self.home), "TILLER_KEYCHAIN": "off"}
        command = [str(self.tiller), *args, "--json"]
        with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as child:
            try:
                yield child.pid, map(json.loads, child.stdout or [])
            finally:
                child.terminate()

    def command(self, *args: str) -> list[Event]:
        with self.start(*args) as (_, events):
            return list(events)

    def run(self, *args: str) -> list[Event]:
        """The events of a run that must succeed."""
        events = self.command(*args, "--approve", "all")
        if not events or events[-1]["status"] != "succeeded":
            raise SystemExit(f"A run did not succeed: {args} {events[-1:]}")
        return events

    @contextmanager
    def practice(self) -> Iterator[str]:
        """Gives the site's address. The browser is signed in there, and stays open."""
        with self.start("practice") as (_, lines):
            url = next(lines)["url"]
            wait = 'wait for "the end" up to 60 minutes'
            with self.start("run", wait, "--url", f"{url}/demo", "--no-learn") as (_, events):
                next(event for event in events if event["type"] == "action")
                yield url

    def records(self, kind: str) -> list[Event]:
        """What the practice site holds."""
        return list(json.loads((self.home / "practice.json").read_text())[kind])
