"""Scores the gate against labels.csv."""

import argparse
import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from . import controls

ROOT = Path(__file__).resolve().parents[3]
LABELS = Path(__file__).with_name("labels.csv")
USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("TILLER_TEST_CACHE") or USER_CACHE / "tiller-tests") / "gate"
JUDGE = ["cargo", "run", "--quiet", "--package", "tiller-rules", "--example", "gate"]


@dataclass(frozen=True)
class Control:
    set: str
    package: str
    key: str
    language: str
    words: str
    label: str


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures the gate on real applications' buttons.")
    parser.add_argument("--set", action="append", help="score only this set of labels.csv")
    parser.add_argument("--errors", action="store_true", help="list every control that the gate gets wrong")
    parser.add_argument("--judge", metavar="PROGRAM", help="the example `gate` of tiller-rules, already built")
    parser.add_argument("--rows", metavar="PACKAGE==VERSION", help="print an application's rows, ready to label")
    options = parser.parse_args()
    if options.rows:
        package, _, version = options.rows.partition("==")
        found = controls.buttons(controls.fetch(package, version, CACHE))
        csv.writer(sys.stdout).writerows(["", package, version, it.template, it.key, ""] for it in found)
        return 0

    labelled = list(_labelled(options.set))
    if not labelled:
        parser.error("labels.csv has no such set")
    lines = "".join(f"{control.words}\n" for control in labelled)
    judge = [options.judge] if options.judge else JUDGE
    answers = subprocess.run(judge, cwd=ROOT, input=lines, encoding="utf-8", stdout=subprocess.PIPE, check=True)
    judged = [(control, answer != "-") for control, answer in zip(labelled, answers.stdout.split(), strict=True)]
    for name in dict.fromkeys(control.set for control in labelled):
        _report(name, [it for it in judged if it[0].set == name], options.errors)
    return 0


def _labelled(sets: list[str] | None) -> Iterator[Control]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not sets or row["set"] in sets]
    for (name, package, version), group in groupby(rows, lambda row: (row["set"], row["package"], row["version"])):
        labels = {row["key"]: row["label"] for row in group}
        found = controls.buttons(controls.fetch(package, version, CACHE))
        if labels.keys() != {button.key for button in found}:
            sys.exit(f"The labels of {package} are not for the buttons that it has; compare them with --rows.")
        for button in found:
            for language, words in button.words.items():
                yield Control(name, package, button.key, language, words, labels[button.key])


def _report(name: str, judged: list[tuple[Control, bool]], errors: bool) -> None:
    print(f"\n{name}: {', '.join(dict.fromkeys(control.package for control, _ in judged))}")
    print(f"{'':8}{'risky, caught':>24}{'harmless, asked':>24}{'unclear, asked':>24}")
    for language in ["en", *controls.LOCALES, "all"]:
        part = [(control.label, asks) for control, asks in judged if language in (control.language, "all")]
        kinds = ([asks for label, asks in part if label == kind] for kind in ("risky", "harmless", "unclear"))
        print(f"{language:8}" + "".join(f"{_share(asked):>24}" for asked in kinds))
    for control, asks in judged if errors else []:
        if control.label == ("harmless" if asks else "risky"):
            print(f"{'asked' if asks else 'missed':7}{control.language:8}{control.words}  [{control.key}]")


def _share(asked: list[bool]) -> str:
    return f"{sum(asked)}/{len(asked)} {sum(asked) / len(asked):6.1%}" if asked else "-"
