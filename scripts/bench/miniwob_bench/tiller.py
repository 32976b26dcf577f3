"""Drives the `tiller` command, with a data folder and a browser of its own."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

# A run ends when it has no steps left. The gate asks before this address and is never answered, so the run waits there.
PARKING = "/logout"
LIMITS = ["--max-steps", "1000", "--timeout", "300"]


class Ended(Exception):
    """The run is over, for the reason given."""


class Run:
    """One run of plain steps in one tab. Each round is a correction, which Tiller does before the step that waits."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._input, self._events = process.stdin, process.stdout

    def play(self, steps: list[str]) -> str:
        """Does the steps and gives the observation after them. Only the first round has none."""
        if steps:
            self._say("+ " + "; ".join(steps))
        observation = ""
        for line in self._events:
            match json.loads(line):
                case {"type": "observation", "text": str(text)}:
                    observation = text
                case {"type": "approval_requested", "action": str(action)} if action.startswith("go to "):
                    return observation
                case {"type": "approval_requested"}:
                    self._say("y")
                # Nobody helps Tiller to find an element.
                case {"type": "question_asked"}:
                    self._say("")
                case {"type": "run_finished", "reason": reason}:
                    raise Ended(reason or f"The run did not wait at {PARKING}.")
        raise Ended("tiller ended without a result.")

    def _say(self, line: str) -> None:
        # If the run has ended, its events say why.
        with suppress(BrokenPipeError):
            os.write(self._input.fileno(), f"{line}\n".encode())


@dataclass(frozen=True)
class Tiller:
    program: Path
    home: str

    @contextmanager
    def start(self, goal: str, url: str, *options: str) -> Iterator["subprocess.Popen[str]"]:
        with subprocess.Popen(
            [self.program, "run", goal, "--url", url, "--json", "--no-learn", *options],
            env=os.environ | {"TILLER_HOME": self.home, "TILLER_KEYCHAIN": "off"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.terminate()
                process.communicate()

    @contextmanager
    def run(self, url: str) -> Iterator[Run]:
        with self.start(f"go to {urljoin(url, PARKING)}", url, "--approve", "ask", *LIMITS) as process:
            yield Run(process)

    def answer(self, step: str, url: str) -> str:
        """The answer of a run of one step."""
        with self.start(step, url, *LIMITS) as process:
            for line in process.stdout or []:
                match json.loads(line):
                    case {"type": "run_finished", "status": "succeeded", "answer": answer}:
                        return str(answer)
                    case {"type": "run_finished", "reason": reason}:
                        raise Ended(reason)
        raise Ended("tiller ended without a result.")


@contextmanager
def running(program: Path, idle_url: str) -> Iterator[Tiller]:
    """Chromium lives as long as any run does, so one that only waits saves starting it for each episode."""
    with tempfile.TemporaryDirectory(prefix="tiller-miniwob-", ignore_cleanup_errors=True) as home:
        tiller = Tiller(program, home)
        with tiller.start('wait until "Idle" is gone up to 24 hours', idle_url) as keeper:
            if not any(json.loads(line).get("action") == "wait_gone" for line in keeper.stdout or []):
                raise SystemExit("Tiller could not open a page. `tiller doctor` may say why.")
            yield tiller
