"""Scores the gate against labels.csv."""

import argparse
import csv
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from . import controls
from .page import Page
from .rendering import render

ROOT = Path(__file__).resolve().parents[3]
LABELS = Path(__file__).with_name("labels.csv")
USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("TILLER_TEST_CACHE") or USER_CACHE / "tiller-tests") / "gate"
# Applications borrow these ones' views, forms and outer templates.
FRAMEWORKS = ["django", "django-allauth"]
JUDGE = ["cargo", "run", "--quiet", "--package", "tiller-rules", "--example", "gate"]
REVIEW = ["cargo", "run", "--quiet", "--package", "tiller-agent", "--example", "review", "--"]


@dataclass(frozen=True)
class Control:
    set: str
    package: str
    key: str
    language: str
    words: str
    label: str
    rebuilt: bool
    case: str
    """Its page, as a line of JSON."""


@dataclass(frozen=True)
class Judged:
    control: Control
    in_page: bool
    by_words: bool
    reviewed: bool


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures the gate on real applications' buttons.")
    parser.add_argument("--set", action="append", help="score only this set of labels.csv")
    parser.add_argument("--errors", action="store_true", help="list every control that the gate gets wrong")
    parser.add_argument("--judge", metavar="PROGRAM", help="the example `gate` of tiller-rules, already built")
    parser.add_argument("--rows", nargs="+", metavar="PACKAGE==VERSION", help="print rows to label, with their markup")
    parser.add_argument("--reviewer", metavar="PROVIDER:NAME", help="also ask this model about every control")
    parser.add_argument("--base-url", metavar="URL", help="the reviewer's server")
    parser.add_argument("--at-once", type=int, default=4, metavar="N", help="how many questions it gets at a time")
    parser.add_argument("--review", metavar="PROGRAM", help="the example `review` of tiller-agent, already built")
    options = parser.parse_args()
    if options.rows:
        csv.writer(sys.stdout).writerows(row for wanted in options.rows for row in _rows(wanted))
        return 0

    labelled = list(_labelled(options.set))
    if not labelled:
        parser.error("labels.csv has no such set")
    answers = _answers([options.judge] if options.judge else JUDGE, labelled)
    opinions = ["-"] * len(labelled)
    if options.reviewer:
        arguments = [options.reviewer, str(options.at_once), *filter(None, [options.base_url])]
        opinions = _answers(([options.review] if options.review else REVIEW) + arguments, labelled)
    judged = [
        Judged(control, *(risk != "-" for risk in [*answer.split("\t")[:2], opinion]))
        for control, answer, opinion in zip(labelled, answers, opinions, strict=True)
    ]
    for name in dict.fromkeys(control.set for control in labelled):
        _report(name, [it for it in judged if it.control.set == name], options.errors, bool(options.reviewer))
    return 0


def _answers(command: list[str], labelled: list[Control]) -> list[str]:
    lines = "".join(f"{control.case}\n" for control in labelled)
    done = subprocess.run(command, cwd=ROOT, input=lines, encoding="utf-8", stdout=subprocess.PIPE, check=True)
    return done.stdout.splitlines()


def _rows(wanted: str) -> Iterator[list[str]]:
    package, _, version = wanted.partition("==")
    for it in controls.read(controls.fetch(package, version, CACHE)).buttons:
        before, after = " ".join(it.source[: it.at].split()), " ".join(it.source[it.at :].split())
        yield ["", package, version, it.template, it.key, "", f"{before[-450:]} ▶{after[:120]}"]


def _labelled(sets: list[str] | None) -> Iterator[Control]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    versions = {row["package"]: row["version"] for row in rows}
    frameworks = [controls.read(controls.fetch(name, versions[name], CACHE)) for name in FRAMEWORKS]
    rows = [row for row in rows if not sets or row["set"] in sets]
    for (name, package, version), group in groupby(rows, lambda row: (row["set"], row["package"], row["version"])):
        labels = {row["key"]: row["label"] for row in group}
        application = controls.read(controls.fetch(package, version, CACHE), frameworks)
        if labels.keys() != {button.key for button in application.buttons}:
            sys.exit(f"The labels of {package} are not for the buttons that it has; compare them with --rows.")
        for button in application.buttons:
            page = _page(button, application)
            for language, words in button.words.items():
                case = json.dumps(page.case(words, partial(application.translate, language)), ensure_ascii=False)
                yield Control(name, package, button.key, language, words, labels[button.key], page.rebuilt, case)


def _page(button: controls.Button, application: controls.Application) -> Page:
    whole = application.templates.whole(button.template, button.source, button.at)
    view = application.views.showing(whole.name)
    page = Page(render(whole.source, whole.at, application.routes, view))
    # The branches that were left out of the outer templates may leave a tag open.
    return page if page.rebuilt else Page(render(button.source, button.at, application.routes, view))


def _report(name: str, judged: list[Judged], errors: bool, reviewed: bool) -> None:
    print(f"\n{name}: {', '.join(dict.fromkeys(it.control.package for it in judged))}")
    print(f"{sum(it.control.rebuilt for it in judged)} of {len(judged)} controls are rebuilt in their page")
    print(f"{'':12}{'risky, caught':>24}{'harmless, asked':>24}{'unclear, asked':>24}")
    for language in ["en", *controls.LOCALES, "all"]:
        _line(language, [(it.control.label, it.in_page) for it in judged if language in (it.control.language, "all")])
    _line("words alone", [(it.control.label, it.by_words) for it in judged])
    if reviewed:
        _line("and reviewer", [(it.control.label, it.in_page or it.reviewed) for it in judged])
        _line("its own", [(it.control.label, it.reviewed) for it in judged])
    for it in judged if errors else []:
        if it.control.label == ("harmless" if it.in_page else "risky"):
            fault = "asked" if it.in_page else "missed"
            print(f"{fault:7}{it.control.language:8}{it.control.words}  [{it.control.key}]")


def _line(title: str, answers: list[tuple[str, bool]]) -> None:
    kinds = ([asks for label, asks in answers if label == kind] for kind in ("risky", "harmless", "unclear"))
    print(f"{title:12}" + "".join(f"{_share(asked):>24}" for asked in kinds))


def _share(asked: list[bool]) -> str:
    return f"{sum(asked)}/{len(asked)} {sum(asked) / len(asked):6.1%}" if asked else "-"
