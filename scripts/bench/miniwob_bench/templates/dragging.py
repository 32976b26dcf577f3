"""Draggable boxes and sortable lists."""

from ..episode import Episode, Observation, nth, quote
from .registry import SUBMIT, template

ITEM = r"^- (\S+)$"
GRID = [f"{row} {column}" for row in ("top", "center", "bottom") for column in ("left", "center", "right")]


@template("drag-box")
def box(episode: Episode, page: Observation) -> None:
    episode.do('drag "s" to "L"', SUBMIT)


@template("drag-items")
def item_in_list(episode: Episode, page: Observation) -> None:
    name, where = page.find(r"Drag (\S+) (?:to the )?(top|bottom|up|down|\d+)")
    items = page.all(ITEM)
    now = items.index(name)
    place = int(where) - 1 if where.isdigit() else {"top": 0, "bottom": -1, "up": now - 1, "down": now + 1}[where]
    episode.do(f"drag {quote(name)} to {quote(items[place])}")


@template("drag-items-grid")
def item_in_grid(episode: Episode, page: Observation) -> None:
    name, where = page.find(r"Drag (\S+) (?:to the )?(.+?)(?: by one)?\.$")
    items = page.all(ITEM)
    now = items.index(name)
    named = {"center": 4, "up": now - 3, "down": now + 3, "left": now - 1, "right": now + 1}
    episode.do(f"drag {quote(name)} to {quote(items[named[where] if where in named else GRID.index(where)])}")


@template("drag-sort-numbers")
def sort_numbers(episode: Episode, page: Observation) -> None:
    numbers = [int(number) for number in page.all(ITEM)]
    for place in range(len(numbers)):
        lowest = numbers.index(min(numbers[place:]), place)
        if lowest != place:
            episode.do(f"drag the {nth(lowest + 1)} item to the {nth(place + 1)} item")
            numbers.insert(place, numbers.pop(lowest))
    episode.do(SUBMIT)
