"""What the benchmarks of the real window share: the app on a display of its own. Needs Linux, Xvfb and WebKitWebDriver."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


@contextmanager
def process(*command: str, env: dict[str, str] | None = None) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.terminate()


def call(url: str, body: object, method: str = "POST") -> Any:
    request = urllib.request.Request(url, json.dumps(body).encode(), method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=180) as reply:
        return json.load(reply)["value"]


def wait(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"Waited in vain for {what}.")
        time.sleep(0.1)


def serve(pages: dict[str, str]) -> str:
    """Gives the address of a site with these pages, by path."""

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            self.wfile.write(pages.get(self.path, "").encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    site = ThreadingHTTPServer(("127.0.0.1", 0), Pages)
    threading.Thread(target=site.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{site.server_port}"


def cpu_seconds(root: int) -> float:
    """Of a process and all below it: the app, its web view, the browser's host and Chromium."""
    try:
        fields = Path(f"/proc/{root}/stat").read_text().rpartition(")")[2].split()
        children = " ".join(path.read_text() for path in Path(f"/proc/{root}/task").glob("*/children")).split()
    except (FileNotFoundError, ProcessLookupError):
        return 0.0
    # Fields 14 to 17 of proc_pid_stat(5): its own time, and that of its children that have ended.
    own = sum(int(ticks) for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in children)


@dataclass
class Window:
    session: str
    driver: int
    """The process that the app and its browser descend from."""

    def script(self, source: str, *args: object) -> Any:
        """A promise that it returns is awaited."""
        return call(f"{self.session}/execute/sync", {"script": source, "args": args})


@contextmanager
def window(program: Path, home: Path) -> Iterator[Window]:
    if not program.is_file():
        sys.exit(f"{program} is not built. scripts/start builds it.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with process("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp") as xvfb:
        assert xvfb.stdout
        env = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        env |= {"TILLER_HOME": str(home), "TILLER_KEYCHAIN": "off", "TAURI_WEBVIEW_AUTOMATION": "true"}
        with process("WebKitWebDriver", f"--port={port}", env=os.environ | env) as driver:
            wait("WebKitWebDriver", listens)
            options = {"webkitgtk:browserOptions": {"binary": str(program.resolve()), "args": []}}
            capabilities = {"alwaysMatch": options | {"timeouts": {"script": 170_000}}}
            opened = call(f"http://127.0.0.1:{port}/session", {"capabilities": capabilities})
            session = f"http://127.0.0.1:{port}/session/{opened['sessionId']}"
            try:
                yield Window(session, driver.pid)
            finally:
                call(session, {}, "DELETE")
