"""Checkboxes, lists, autocompletes, calendars, sliders and spinners."""

from datetime import datetime

from ..episode import Episode, Observation, nth, quote
from .registry import SUBMIT, template


@template("click-checkboxes", "click-checkboxes-large", "click-option")
def boxes(episode: Episode, page: Observation) -> None:
    (names,) = page.find(r"Select (.+) and click Submit")
    episode.do(*(f"check {quote(name)}" for name in names.split(", ") if name != "nothing"), SUBMIT)


@template("choose-list")
def list_option(episode: Episode, page: Observation) -> None:
    (option,) = page.find(r"Select (.+?) from the list")
    episode.do(f"select {quote(option)} from the dropdown", SUBMIT)


@template("click-scroll-list")
def list_options(episode: Episode, page: Observation) -> None:
    (options,) = page.find(r"Select (.+?) from the scroll list")
    episode.do(*(f"select {quote(option)} from the dropdown" for option in options.split(", ")), SUBMIT)


@template("form-sequence-3")
def custom_list(episode: Episode, page: Observation) -> None:
    option, button = page.find(r'Choose (.+) from the dropdown, then click the button labeled "(\w+)"')
    episode.do(f"select {quote(option)} from {quote(page.names('clickable')[0])}", f'click the "{button}" button')


@template("use-autocomplete")
def autocomplete(episode: Episode, page: Observation) -> None:
    start, end = page.find(r'starts with "([^"]+)"(?: and ends with "([^"]+)")?')
    episode.do(f"type {quote(start)} into the Tags field")
    fitting = [name for name in episode.look().names("clickable") if name.startswith(start) and name.endswith(end)]
    episode.do(f"click {quote(fitting[0])}", SUBMIT)


def pick_date(episode: Episode, field: str, date: str) -> None:
    wanted = datetime.strptime(date, "%m/%d/%Y")
    episode.do(f"click {field}")
    shown = datetime.strptime(episode.look().find(r"\b([A-Z][a-z]+ \d{4})$")[0], "%B %Y")
    months = (wanted.year - shown.year) * 12 + wanted.month - shown.month
    episode.do(*['click "Next"' if months > 0 else 'click "Prev"'] * abs(months), f'click the "{wanted.day}" link')


@template("choose-date")
def calendar(episode: Episode, page: Observation) -> None:
    pick_date(episode, "the Date field", page.find(r"Select (\S+) as the date")[0])
    episode.do(SUBMIT)


def slide(episode: Episode, handle: str, wanted: int) -> None:
    """These sliders have no role and no value of their own, only a number beside them. So they are moved by key."""

    def gap() -> int:
        return wanted - int(episode.look().find(rf"\[{handle} [^\]]*\]\s+(-?\d+)")[0])

    episode.do(f"click {handle}")
    left = gap()
    # A page key moves a share of the range, which only trying tells.
    leap = 10
    while abs(left) > leap:
        episode.do("press PageUp" if left > 0 else "press PageDown")
        before, left = left, gap()
        leap = abs(before - left) or abs(left)
    episode.do(*["press ArrowRight" if left > 0 else "press ArrowLeft"] * abs(left))


@template("use-slider", "use-slider-2")
def sliders(episode: Episode, page: Observation) -> None:
    (numbers,) = page.find(r"(?:Select |combination .)([-\d,]+)")
    for handle, number in zip(page.controls("clickable"), numbers.split(","), strict=True):
        slide(episode, handle.ref, int(number))
    episode.do(SUBMIT)


@template("form-sequence")
def slider_and_box(episode: Episode, page: Observation) -> None:
    number, box = page.find(r"Select (-?\d+) with the slider, click the (\w+) checkbox")
    slide(episode, page.controls("clickable")[0].ref, int(number))
    episode.do(f"check the {box} checkbox", SUBMIT)


@template("form-sequence-2")
def radio_and_field(episode: Episode, page: Observation) -> None:
    radio, number, field = page.find(r'Check the (\w+) radio button and enter the number "(.+?)" into the (\w+) text')
    episode.do(f"check the {radio} radio button", f'type "{number}" into the {field} textbox', SUBMIT)


@template("use-spinner")
def spinner(episode: Episode, page: Observation) -> None:
    gap = int(page.find(r"Select (-?\d+) with")[0]) - int(page.controls("spinbutton")[0].value)
    episode.do(*[f"click the {nth(1 if gap > 0 else 2)} button"] * abs(gap), SUBMIT)
