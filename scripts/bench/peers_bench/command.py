"""Runs the chosen trials with each tool in turn, and prints the tables."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from . import report
from .driver import Driver, Stage
from .floor import Floor
from .peers import AgentBrowser, BrowserUse, PlaywrightMcp, Tiller
from .site import Site
from .trials import TRIALS, Samples, Trials

ROOT = Path(__file__).resolve().parents[3]
DRIVERS: dict[str, type[Driver]] = {
    "tiller": Tiller,
    "playwright-mcp": PlaywrightMcp,
    "agent-browser": AgentBrowser,
    "browser-use": BrowserUse,
    "cdp": Floor,
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Times Tiller beside its peers and bare CDP, with no model.")
    parser.add_argument("--tiller", default=ROOT / "target/release/tiller", type=Path, metavar="PROGRAM")
    parser.add_argument("--browser", default=os.environ.get("TILLER_BROWSER") or "chromium", metavar="PROGRAM")
    parser.add_argument("--runs", type=int, default=3, help="of each trial (3)")
    parser.add_argument("--only", nargs="+", choices=DRIVERS, default=list(DRIVERS), help="measure only these tools")
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=TRIALS, help="run only these trials")
    parser.add_argument("--install", action="store_true", help="install the peers, and measure nothing")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it reads memory from /proc, so it runs on Linux only")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not shutil.which(options.browser):
        parser.error(f"{options.browser} is not a program; name a Chromium with --browser")
    if "tiller" in options.only and not options.install and not options.tiller.is_file():
        parser.error(f"{options.tiller} is missing; run `cargo build --release -p tiller-cli`, or give --tiller")
    return options


def _give_up(*_: object) -> None:
    raise TimeoutError("it gave no answer in time")


def main() -> int:
    options = _options()
    chosen = [driver for name, driver in DRIVERS.items() if name in options.only]
    for driver in chosen:
        driver.install()
    if options.install:
        return 0

    signal.signal(signal.SIGALRM, _give_up)
    browser = subprocess.run([options.browser, "--version"], capture_output=True, text=True).stdout.split()[:2]
    print(f"{' '.join(browser)}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}. Medians of {options.runs}.")
    print(", ".join(f"{driver.name} {driver.version}" for driver in chosen if driver.version))
    results: dict[str, Samples] = {}
    failures = []
    with Site() as site:
        for driver in chosen:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                stage = Stage(Path(folder), options.tiller.resolve(), options.browser)
                trials = Trials(driver(stage), site, options.runs)
                results[driver.name] = trials.samples
                try:
                    trials.run(options.trials)
                except (OSError, RuntimeError, subprocess.SubprocessError) as error:
                    failures.append(f"{driver.name} stopped early: {error!s:.400}\n{stage.log.read_text()[-600:]}")
    print(report.tables(results), *failures, sep="\n\n")
    return 1 if failures else 0
