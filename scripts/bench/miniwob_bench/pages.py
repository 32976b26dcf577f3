"""Installs the task pages and serves them, each starting one seeded episode and reporting its reward."""

import os
import subprocess
import sys
import tempfile
import threading
import uuid
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

VERSION = "1.1.0"
# Starts an episode as the package's own driver does, but with an hour's time. The report is synchronous, so it has
# arrived when the step that earned it ends.
START = b"""<script>addEventListener("load", () => {
  const { seed, episode } = core.QueryString, end = core.endEpisode;
  core.endEpisode = (...args) => {
    end(...args);
    const report = new XMLHttpRequest();
    report.open("GET", `/reward?episode=${episode}&raw=${WOB_RAW_REWARD_GLOBAL}`, false);
    report.send();
  };
  core.EPISODE_MAX_TIME = 3600000;
  core.setDataMode("train");
  Math.seedrandom(Number(seed));
  core.startEpisodeReal();
});</script>"""


def install() -> Path:
    """The folder of the package's pages. Its Python is never run, so its dependencies are left out."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("TILLER_TEST_CACHE") or user_cache / "tiller-tests")
    installed = cache / f"miniwob-{VERSION}"
    if not installed.is_dir():
        print(f"Installing miniwob {VERSION} from PyPI into {installed}", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            target = Path(scratch) / "package"
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
            if subprocess.run([*pip, "--target", target, f"miniwob=={VERSION}"], check=False).returncode != 0:
                sys.exit("miniwob could not be installed. The benchmark needs pip and access to PyPI.")
            target.rename(installed)
    return installed / "miniwob" / "html"


class Pages(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.rewards: dict[str, float] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def new_episode(self, task: str, seed: int) -> tuple[str, str]:
        """Its key in `rewards`, and its URL."""
        episode = uuid.uuid4().hex
        return episode, f"{self.origin}/miniwob/{task}.html?seed={seed}&episode={episode}"


class Handler(SimpleHTTPRequestHandler):
    server: Pages

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(url.query).items()}
        if url.path == "/reward":
            # Only the first counts, so that no template gets a second try.
            self.server.rewards.setdefault(query["episode"], float(query["raw"]))
            self.answer(b"")
        elif url.path == "/idle":
            self.answer(b"Idle")
        elif "seed" in query:
            self.answer(Path(self.translate_path(self.path)).read_bytes() + START)
        else:
            super().do_GET()

    def answer(self, html: bytes) -> None:
        self.send_response(200)
        self.send_header("content-type", "text/html; charset=utf-8")
        self.send_header("content-length", str(len(html)))
        self.end_headers()
        self.wfile.write(html)

    def end_headers(self) -> None:
        # An episode loads the same scripts and images several times.
        self.send_header("cache-control", "no-store" if "?" in self.path else "max-age=86400")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass
