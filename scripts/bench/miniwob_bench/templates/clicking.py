"""Buttons, links, dialogs, tabs, menus and trees."""

import re

from ..episode import Episode, Observation, nth, quote
from .registry import SUBMIT, one_line_field, template


@template("click-test")
def only_button(episode: Episode, page: Observation) -> None:
    episode.do("click the button")


@template("click-test-2", "click-button-sequence")
def buttons_in_order(episode: Episode, page: Observation) -> None:
    episode.do(*(f'click the "{name}" button' for name in page.all(r"[Cc]lick button (\w+)")))


def one_called(name: str, page: Observation, kind: str) -> str:
    """Tiller will not choose between twins, and these sentences accept any of them."""
    twins = [control for control in page.controls("button", "clickable") if control.name == name]
    return twins[0].ref if len(twins) > 1 else f"the {quote(name)} {kind}"


@template("click-button", "unicode-test")
def named_button(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'Click on the "(.+)" button')
    episode.do(f"click {one_called(name, page, 'button')}")


@template("click-link")
def named_link(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'on the link "(.+)"')
    episode.do(f"click {one_called(name, page, 'link')}")


@template("click-widget")
def widget(episode: Episode, page: Observation) -> None:
    (kind,) = page.find(r'Click on a "(\w+)" widget')
    episode.do(f"click {one_line_field(page)}" if kind == "text" else f"click the first {kind}")


@template("click-dialog")
def close_dialog(episode: Episode, page: Observation) -> None:
    episode.do('click "x" in the dialog')


@template("click-dialog-2")
def dialog_button(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'dialog box labeled "(.+)"')
    episode.do(f"click {quote(name)} in the dialog")


@template("click-collapsible")
def expand_and_submit(episode: Episode, page: Observation) -> None:
    episode.do(f"click {quote(page.names('tab')[0])}", SUBMIT)


@template("click-tab")
def tab(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r"Click on (Tab #\d+)")
    episode.do(f'click the "{name}" tab')


@template("click-tab-2", "click-tab-2-hard", "click-collapsible-2")
def link_behind_tabs(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'on the link "(.+)"')
    closed = [tab.name for tab in page.controls("tab") if "collapsed" in tab.state]
    while name not in page.names("clickable"):
        episode.do(f"click the {quote(closed.pop(0))} tab")
        page = episode.look()
    named_link(episode, page)


@template("click-menu")
def nested_menu(episode: Episode, page: Observation) -> None:
    *parents, leaf = page.find(r"Select (\S+)")[0].split(">")
    episode.do(*(f"hover over {quote(parent)}" for parent in parents), f"click {quote(leaf)}")


@template("click-pie")
def pie_menu(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'item labeled "(.+)"')
    episode.do('click "+"', f"click {quote(name)}")


@template("navigate-tree")
def tree(episode: Episode, page: Observation) -> None:
    (name,) = page.find(r'file named "(.+)"')
    opened: set[str] = set()
    while name not in page.names("clickable"):
        # A folder has an expander before its name.
        folders = page.all(r'\] \[e\d+ clickable "([^"]+)"\]')
        folder = [folder for folder in folders if folder not in opened][0]
        opened.add(folder)
        episode.do(f"click the icon before {quote(folder)}")
        page = episode.look()
    episode.do(f"click {quote(name)}")


@template("ascending-numbers")
def ascending(episode: Episode, page: Observation) -> None:
    numbers = page.names("clickable")
    first, *others = sorted(numbers, key=int)
    episode.do(f'click "{first}"')
    # Blank tiles now stand where the other numbers were.
    numbers.remove(first)
    tiles = dict(zip(numbers, episode.look().controls("clickable"), strict=True))
    episode.do(*(f"click {tiles[number].ref}" for number in others))


@template("find-greatest")
def greatest_card(episode: Episode, page: Observation) -> None:
    """A card's number is its accessible name even while it lies face down, so none needs turning over first."""
    episode.do(f'click "{max(page.names("clickable"), key=int)}"', SUBMIT)


@template("generate-number")
def generate(episode: Episode, page: Observation) -> None:
    (rule,) = page.find(r"Generate an? (.+), then")
    bound = int("".join(re.findall(r"\d", rule)) or 0)
    while True:
        episode.do('click the "Generate" button')
        number = int(episode.look().find(r"^\W*(\d+)$")[0])
        fits = {"less": number < bound, "greater": number > bound, "odd": number % 2 == 1, "even": number % 2 == 0}
        if any(fits.get(word) for word in rule.split()):
            return episode.do(SUBMIT)


@template("odd-or-even")
def parity(episode: Episode, page: Observation) -> None:
    for row, number in enumerate(page.all(r'"Odd"\] (-?\d+)'), 1):
        episode.do(f'click the {nth(row)} "{"Odd" if int(number) % 2 else "Even"}" button')
    episode.do(SUBMIT)
