"""The TodoMVC implementations of the npm package, each with three things to do."""

import re
import subprocess
import tarfile
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

VERSION = "0.1.1"
RECORDED_ON = "vanillajs"
TODOS = ["Buy milk", "Walk the dog", "Buy milk powder"]
STEPS = "; ".join(f'type "{todo}" into css "#new-todo"; press Enter' for todo in TODOS)
STEPS += '; click css "#todo-list li:nth-of-type(2) input[type=checkbox]"'


class Pages(SimpleHTTPRequestHandler):
    """Serves the package with the benchmark's script in each page, and lets no page reach another host."""

    def do_GET(self) -> None:
        if not self.path.endswith("/"):
            super().do_GET()
            return
        index = Path(self.translate_path(self.path), "index.html")
        html = index.read_bytes() if index.exists() else b""
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:")
        self.end_headers()
        self.wfile.write(html + b'<script type="module" src="/bench/stage.js"></script>')

    def log_message(self, format: str, *args: object) -> None:
        pass


def install(cache: Path, scripts: Path) -> Path:
    package = cache / f"todomvc-{VERSION}" / "package"
    if not (package / "bench").exists():
        subprocess.run(["npm", "pack", "--silent", f"todomvc@{VERSION}"], cwd=cache, check=True, capture_output=True)
        with tarfile.open(cache / f"todomvc-{VERSION}.tgz") as archive:
            archive.extractall(package.parent, filter="data")
        (package / "bench").symlink_to(scripts)
    return package


def pairs(servers: ExitStack, cache: Path, scripts: Path) -> list[dict[str, object]]:
    package = install(cache, scripts)
    server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=str(package))))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    servers.callback(server.shutdown)

    def page(name: str) -> dict[str, object]:
        url = f"http://127.0.0.1:{server.server_port}/examples/{name}/"
        return {"name": f"todomvc-{name}", "url": url, "steps": STEPS, "mutations": 1}

    indexes = sorted(package.glob("examples/*/index.html"))
    offline = [it.parent.name for it in indexes if not re.search(r'src="(https?:)?//', it.read_text())]
    # Ports of one implementation, such as backbone_require, would put the same page in both halves.
    others = [name for name in offline if name != RECORDED_ON and not re.search("require|perf", name)]
    return [
        {"set": "TodoMVC", "half": ["tuning", "held-out"][at % 2], "old": page(RECORDED_ON), "new": page(name)}
        for at, name in enumerate(others)
    ]
