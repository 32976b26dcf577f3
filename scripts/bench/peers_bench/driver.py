"""What a trial asks of a tool, and the folder and browser that each is given."""

import json
import os
import re
import shlex
import subprocess
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("TILLER_TEST_CACHE") or USER_CACHE / "tiller-tests") / "peers"
WIDTH, HEIGHT = 1280, 720


class Stage:
    """A home folder for one tool, and a script that starts the same Chromium for all, cut off from the internet."""

    def __init__(self, home: Path, tiller: Path, browser: str) -> None:
        self.home, self.tiller, self.browser, self.log = home, tiller, home / "chromium", home / "stderr.log"
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking"]
        flags += ["--no-first-run"] + ["--no-sandbox"] * (os.geteuid() == 0)
        self.browser.write_text(f'#!/bin/sh\nexec {shlex.join([browser, *flags])} "$@"\n')
        self.browser.chmod(0o700)
        self.log.touch()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}


class Driver(ABC):
    name: str
    version = ""
    #: Whether it is a tool for a model, and not the bare browser.
    is_agent = True

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @classmethod
    def install(cls) -> None:
        """Fetches it, unless the cache has it."""

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Also after a failure, and when it is not running."""

    @abstractmethod
    def open(self, url: str) -> None: ...

    @abstractmethod
    def observe(self) -> str: ...

    @abstractmethod
    def handle(self, seen: str, name: str) -> str:
        """The tool's own way to name a control of that observation."""

    @abstractmethod
    def click(self, handle: str) -> None: ...

    @abstractmethod
    def submit(self, values: dict[str, str], button: str) -> None:
        """Fills the fields, by their handles, in the tool's quickest way, and clicks the button."""

    def processes(self) -> list[int]:
        """Its own, without Chromium's."""
        return []


class Child:
    """A program that takes and gives a line of JSON at a time."""

    def __init__(self, stage: Stage, command: list[str | Path], env: dict[str, str]) -> None:
        with stage.log.open("a") as log:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=log, text=True, cwd=stage.home, env=stage.env | env
            )

    def write(self, message: object) -> None:
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def read(self) -> Any:
        line = self.process.stdout and self.process.stdout.readline()
        if not line:
            raise RuntimeError("it has exited")
        return json.loads(line)

    def end(self) -> None:
        with suppress(BrokenPipeError):
            if self.process.stdin:
                self.process.stdin.close()
        await_exit(self.process)


def await_exit(process: subprocess.Popen[Any]) -> None:
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def find(pattern: str, seen: str) -> str:
    found = re.search(pattern, seen)
    if not found:
        raise RuntimeError(f"its observation has nothing like {pattern}: {seen:.300}")
    return found[1]
