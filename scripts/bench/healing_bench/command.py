"""Installs and serves the pages, has the `healing` example capture them once, and has it score the captures."""

import argparse
import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from . import admin, todomvc

ROOT = Path(__file__).resolve().parents[3]
HALVES = ["tuning", "held-out"]


def default_cache() -> Path:
    shared = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "tiller-tests")
    return Path(os.environ.get("TILLER_TEST_CACHE", shared), "healing")


def capture(example: list[str], cache: Path, seconds: int) -> int:
    scripts = cache / "scripts"
    subprocess.run(["npx", "tsc", "-p", Path(__file__).parent / "page", "--outDir", scripts], cwd=ROOT, check=True)
    with ExitStack() as servers:
        pairs = admin.pairs(servers, cache, scripts) + todomvc.pairs(servers, cache, scripts)
        (cache / "pairs.json").write_text(json.dumps(pairs, indent=1))
        return subprocess.run([*example, "capture", str(cache), str(seconds)], cwd=ROOT).returncode


def main() -> int:
    parser = argparse.ArgumentParser(prog="healing", description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--misses", action="store_true", help="list each target that was not right")
    parser.add_argument("--cache", type=Path, default=default_cache(), help="delete its captures/ to capture again")
    parser.add_argument("--seconds", type=int, default=3600, help="stop capturing after this; the next run goes on")
    parser.add_argument("--example", type=Path, help="the built example; default: run it with cargo")
    options = parser.parse_args()
    cargo = ["cargo", "run", "--quiet", "--package", "tiller-tests", "--example", "healing", "--"]
    example = [str(options.example.resolve())] if options.example else cargo
    cache = options.cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)
    if not (cache / "captures" / "complete").exists() and (code := capture(example, cache, options.seconds)):
        return code
    misses = ["misses"] if options.misses else []
    return subprocess.run([*example, "score", str(cache), options.half, *misses], cwd=ROOT).returncode
