"""One episode, as a template sees it: steps go in, and Tiller's observations come out."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .tiller import Run

QUOTED = r'"((?:[^"\\]|\\.)*)"'
CONTROL = re.compile(rf'\[(e\d+) (\w+)(?: {QUOTED})?((?:[^\]"]|"(?:[^"\\]|\\.)*")*)\]')


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def nth(number: int | str) -> str:
    """`3rd`, counting from 1."""
    count = int(number)
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


@dataclass(frozen=True)
class Control:
    ref: str
    role: str
    name: str
    # The rest of its brackets: `= "5" focused`.
    state: str

    @property
    def value(self) -> str:
        found = re.search(f"= {QUOTED}", self.state)
        return found[1] if found else ""


@dataclass(frozen=True)
class Observation:
    text: str

    def find(self, pattern: str) -> tuple[str, ...]:
        """The groups of the first match, in which `^` and `$` stand for the ends of a line."""
        found = re.search(pattern, self.text, re.MULTILINE)
        if not found:
            raise LookupError(f"nothing in the observation fits {pattern}")
        return found.groups("")

    def all(self, pattern: str) -> list[str]:
        """The first group of every match."""
        return [found[1] for found in re.finditer(pattern, self.text, re.MULTILINE)]

    def controls(self, *roles: str) -> list[Control]:
        every = (Control(*found.groups("")) for found in CONTROL.finditer(self.text))
        return [control for control in every if control.role in roles]

    def names(self, *roles: str) -> list[str]:
        return [control.name for control in self.controls(*roles)]


class Episode:
    """Steps are sent when the template next looks, or has finished. One that fails ends the episode."""

    def __init__(self, run: Run, answer: Callable[[str], str]) -> None:
        self._run, self._answer = run, answer
        self._sent = 0
        self.steps: list[str] = []
        self.seen = Observation("")

    def do(self, *steps: str) -> None:
        self.steps.extend(steps)

    def look(self) -> Observation:
        unsent, self._sent = self.steps[self._sent :], len(self.steps)
        if unsent or not self.seen.text:
            # The first line gives the title and the URL.
            self.seen = Observation(self._run.play(unsent).partition("\n")[2])
        return self.seen

    def read_at_start(self, target: str) -> str:
        """An observation cuts long values short, and an answer comes only when a run ends: so this is a second run."""
        return self._answer(f"read {target}")
