"""The tables of docs/benchmarks.md, with a verdict on each of Tiller's aims."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from .floor import Floor
from .peers import Tiller
from .trials import CLICK, FORM, LARGE, LATE, MEMORY, ORDINARY, START, Sample, Samples

Results = dict[str, Samples]


@dataclass(frozen=True)
class Figures:
    """One row's medians. A bound that needs a tool that was not measured is `None`."""

    results: Results
    key: str

    def of(self, tool: str) -> float | None:
        samples = self.results.get(tool, {}).get(self.key)
        return median(it.amount for it in samples) if samples else None

    def floor(self, times: float) -> float | None:
        figure = self.of(Floor.name)
        return figure and figure * times

    def fastest_peer(self, times: float = 1, that_waits: bool = False) -> float | None:
        def waits(samples: Samples) -> bool:
            return any(it.right for row in LATE for it in samples.get(row, []))

        peers = (tool for tool in self.results if tool not in (Tiller.name, Floor.name))
        figures = [self.of(tool) for tool in peers if not that_waits or waits(self.results[tool])]
        return min((figure * times for figure in figures if figure), default=None)


@dataclass(frozen=True)
class Aim:
    words: str
    bound: Callable[[Figures], float | None]
    measure: Callable[[Sample], float] = lambda sample: sample.amount

    def verdict(self, figures: Figures) -> str:
        samples, bound = figures.results.get(Tiller.name, {}).get(figures.key), self.bound(figures)
        if not samples or bound is None:
            return f"{self.words}: not measured"
        is_met = all(it.right for it in samples) and median(map(self.measure, samples)) <= bound
        return f"{self.words}: {'met' if is_met else '**missed**'}"


BEAT = Aim("beat every peer", Figures.fastest_peer)
NEAR_FLOOR = Aim("1.25× the floor", lambda it: it.floor(1.25))
TENTH_OF_WAITING = Aim("a tenth of the fastest peer that waits", lambda it: it.fastest_peer(0.1, that_waits=True))
TENTH = Aim("a tenth of the fastest peer", lambda it: it.fastest_peer(0.1))
SHORT = Aim("12,000 characters", lambda _: 12_000, lambda sample: sample.characters)

#: By heading: each row's words, its key in the samples, and its aims.
TABLES: dict[str, list[tuple[str, str, list[Aim]]]] = {
    "Work": [
        ("Cold start to first observation", START, [BEAT, NEAR_FLOOR]),
        ("Click and observe", CLICK, [TENTH_OF_WAITING, BEAT]),
        ("Fill ten fields, submit, observe", FORM, [BEAT]),
        ("Peak memory, Chromium aside", MEMORY, [Aim("60 MB", lambda _: 60)]),
    ],
    "From a result's arrival until it is seen": [(row, row, [Aim("60 ms", lambda _: 60)]) for row in LATE],
    "Observing (characters)": [
        *((title, title, [BEAT]) for title in ORDINARY),
        (f"{LARGE}, 16,000 elements", LARGE, [TENTH, SHORT]),
    ],
}


def _cell(key: str, samples: list[Sample]) -> str:
    right = [it for it in samples if it.right]
    # The time of a look that came too early says nothing of how soon a result is seen.
    counted = right if key in LATE else samples
    if not counted:
        return "not seen" if samples else ""
    text = f"{median(it.amount for it in counted):,.0f} {'MB' if key == MEMORY else 'ms'}"
    if characters := median(it.characters for it in counted):
        text += f" ({characters:,.0f})"
    return text if right == samples else f"{text}, right {len(right)} in {len(samples)}"


def tables(results: Results) -> str:
    lines = []
    for heading, rows in TABLES.items():
        measured = [row for row in rows if any(samples.get(row[1]) for samples in results.values())]
        if measured:
            lines += ["", f"| {heading} | {' | '.join(results)} | Tiller's aim |", "|---" * (len(results) + 2) + "|"]
        for words, key, aims in measured:
            cells = [_cell(key, samples.get(key, [])) for samples in results.values()]
            verdicts = "; ".join(aim.verdict(Figures(results, key)) for aim in aims)
            lines.append(f"| {words} | {' | '.join(cells)} | {verdicts[0].upper()}{verdicts[1:]} |")
    return "\n".join(lines)
