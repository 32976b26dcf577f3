"""A site that counts what it is sent, and a `tiller` with a data folder of its own. Needs Linux, for /proc."""

import argparse
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = b"""<!doctype html><title>Ledger</title>
<form method="post"><label>Entry <input name="entry"></label> <label>Key <input name="key" type="password"></label>
<button>Save</button></form>"""


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Pages)
        self.posts: list[str] = []

    def handle_error(self, request: object, client_address: object) -> None:
        """A killed browser breaks its connections, which is no news."""


class Pages(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        self.answer(PAGE)

    def do_POST(self) -> None:
        self.server.posts.append(self.rfile.read(int(self.headers["content-length"])).decode())
        self.answer(PAGE + f"<p>Saved entry {len(self.server.posts)}.</p>".encode())

    def answer(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@dataclass
class Stage:
    program: str
    home: Path
    site: Site

    def start(self, *args: str) -> "subprocess.Popen[str]":
        env = {**os.environ, "TILLER_HOME": str(self.home), "TILLER_KEYCHAIN": "off"}
        return subprocess.Popen([self.program, *args], env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def start_run(self, steps: list[str]) -> "subprocess.Popen[str]":
        url = f"http://127.0.0.1:{self.site.server_port}/"
        return self.start("run", "\n".join(steps), "--url", url, "--json", "--approve", "all", "--max-steps", str(len(steps)))

    def processes(self) -> dict[int, str]:
        """The command line of each live process that names this data folder there or in its environment."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                command = (folder / "cmdline").read_bytes()
                if bytes(self.home) in command + (folder / "environ").read_bytes():
                    found[int(folder.name)] = command.decode(errors="replace")
            except OSError:
                continue  # It has ended, or is another user's.
        return found


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    built = Path(__file__).parents[3] / "target/release/tiller"
    parser.add_argument("--tiller", default=str(built), metavar="PROGRAM", help="default: target/release/tiller")
    return parser


@contextmanager
def stage(program: str) -> Iterator[Stage]:
    with Site() as site, tempfile.TemporaryDirectory(prefix="tiller-soak-", ignore_cleanup_errors=True) as home:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield Stage(program, Path(home), site)
        site.shutdown()
