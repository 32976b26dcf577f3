"""Plays the chosen tasks on the chosen seeds, and prints the score."""

import argparse
import csv
import shutil
import signal
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from .episode import Episode
from .pages import Pages, install
from .templates import TEMPLATES
from .tiller import Ended, Tiller, running

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Result:
    task: str
    seed: int
    reward: float | None
    problem: str | None
    episode: Episode

    @property
    def won(self) -> bool:
        return self.reward == 1


def play(task: str, seed: int, pages: Pages, tiller: Tiller) -> Result:
    key, url = pages.new_episode(task, seed)
    problem = None
    with tiller.run(url) as run:
        episode = Episode(run, lambda step: tiller.answer(step, url))
        try:
            TEMPLATES[task](episode, episode.look())
            episode.look()
        except Ended as ended:
            problem = str(ended)
        except (ValueError, LookupError) as error:
            problem = f"The template could not use the observation: {error!r}"
    return Result(task, seed, pages.rewards.get(key), problem, episode)


def report(result: Result, verbose: bool) -> None:
    if result.won and not result.problem:
        return
    lines = [f"{'won, but' if result.won else 'LOST'} {result.task} seed {result.seed}: reward {result.reward}"]
    lines += [result.problem] if result.problem else []
    lines += [*result.episode.steps, *result.episode.seen.text.splitlines()] if verbose else []
    print("\n    ".join(lines), flush=True)


def measured_tasks(pages: Path) -> list[str]:
    with (HERE / "tasks.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    measured = [row["task"] for row in rows if row["measured"] == "yes"]
    if {row["task"] for row in rows} != {page.stem for page in (pages / "miniwob").glob("*.html")}:
        sys.exit("tasks.csv does not list exactly the package's tasks.")
    if unmatched := set(measured) ^ set(TEMPLATES):
        sys.exit(f"tasks.csv and the templates disagree about {', '.join(sorted(unmatched))}.")
    return measured


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    seeds = range(int(first), int(last or first) + 1)
    if not seeds:
        raise ValueError(text)
    return seeds


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Measures Tiller's plain steps on MiniWoB++.")
    built = HERE.parents[2] / "target/debug/tiller"
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="default: all that tasks.csv marks as measured")
    parser.add_argument("--seeds", type=seed_range, default="1-3", metavar="FIRST-LAST", help="default: 1-3")
    parser.add_argument("--tiller", type=Path, default=built, metavar="PATH", help="default: target/debug/tiller")
    parser.add_argument("--jobs", type=int, default=2, choices=range(1, 33), metavar="N", help="default: 2 at a time")
    parser.add_argument("--verbose", action="store_true", help="show the steps and last observation of lost episodes")
    return parser.parse_args()


def main() -> int:
    args = arguments()
    if not args.tiller.is_file():
        sys.exit(f"{args.tiller} is not built. Run `cargo build -p tiller-cli`.")
    folder = install()
    measured = measured_tasks(folder)
    if unknown := set(args.tasks) - set(measured):
        sys.exit(f"There is no template for {', '.join(sorted(unknown))}. tasks.csv lists the measured tasks.")
    tasks: list[str] = args.tasks or measured
    pages = Pages(folder)
    wins: Counter[str] = Counter()

    # Unwinding ends the runs that keep the browsers alive.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        # A copy, so that a rebuild cannot change the program halfway.
        program = Path(shutil.copy(args.tiller, stack.enter_context(tempfile.TemporaryDirectory())))
        # Each job has its own browser, and so its own clipboard.
        idle: SimpleQueue[Tiller] = SimpleQueue()
        for _ in range(args.jobs):
            idle.put(stack.enter_context(running(program, f"{pages.origin}/idle")))

        def play_next(episode: tuple[str, int]) -> Result:
            tiller = idle.get()
            try:
                return play(*episode, pages, tiller)
            finally:
                idle.put(tiller)

        pool = ThreadPoolExecutor(args.jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        for result in pool.map(play_next, [(task, seed) for task in tasks for seed in args.seeds]):
            wins[result.task] += result.won
            report(result, args.verbose)
            if result.seed == args.seeds[-1]:
                print(f"{result.task:24} {wins[result.task]}/{len(args.seeds)}", flush=True)

    episodes = len(tasks) * len(args.seeds)
    print(f"{wins.total()} of {episodes} episodes won ({wins.total() / episodes:.1%}), on {len(tasks)} tasks")
    return 0
