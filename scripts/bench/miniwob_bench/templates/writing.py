"""Fields, text areas, the clipboard, an editor and a terminal."""

import re
from datetime import datetime

from ..episode import Episode, Observation, quote
from .registry import SUBMIT, one_line_field, template


def answer(episode: Episode, text: object) -> None:
    episode.do(f"type {quote(str(text))} into the last field", SUBMIT)


@template("enter-text", "enter-text-dynamic")
def given_text(episode: Episode, page: Observation) -> None:
    answer(episode, page.find(r'Enter "(.+?)" into')[0])


@template("enter-text-2")
def recased_text(episode: Episode, page: Observation) -> None:
    text, case = page.find(r'Type "(.+?)" in all (\w+) case')
    answer(episode, text.upper() if case == "upper" else text.lower())


@template("enter-date")
def date(episode: Episode, page: Observation) -> None:
    answer(episode, datetime.strptime(page.find(r"Enter (\S+) as")[0], "%m/%d/%Y").date())


@template("enter-time")
def time(episode: Episode, page: Observation) -> None:
    answer(episode, f"{datetime.strptime(page.find('Enter (.+?) as')[0], '%I:%M %p'):%H:%M}")


@template("enter-password")
def password_twice(episode: Episode, page: Observation) -> None:
    password = quote(page.find(r'password "(.+?)" into')[0])
    episode.do(f"type {password} into the Password field", f'type {password} into "Verify password"', SUBMIT)


@template("login-user", "login-user-popup")
def login(episode: Episode, page: Observation) -> None:
    texts = page.find(r'username "(.+?)" and the password "(.+?)"')
    for field, text in zip(("the Username field", "the Password field"), texts, strict=True):
        episode.do(f"click {field}")
        if "Cancel" in episode.look().names("button"):
            episode.do('click "Cancel"')
        episode.do(f"type {quote(text)} into {field}")
    episode.do("click the button")


@template("focus-text", "focus-text-2")
def focus(episode: Episode, page: Observation) -> None:
    episode.do(f"click the {page.find(r'Focus into the (.*?)(?:input )?textbox')[0]}textbox")


@template("multi-layouts", "multi-orderings")
def movie_search(episode: Episode, page: Observation) -> None:
    texts = page.find(r"Search for (.+) movies directed by (.+) from year (\d+)")
    for meaning, text in zip(("genre", "director", "year|date"), texts, strict=True):
        (label,) = [name for name in page.names("textbox") if re.search(meaning, name, re.IGNORECASE)]
        episode.do(f"type {quote(text)} into the {quote(label)} field")
    episode.do(f"click {quote(page.names('button', 'clickable')[-1])}")


@template("read-table")
def table_value(episode: Episode, page: Observation) -> None:
    (key,) = page.find(r"Enter the value of (.+?) into")
    answer(episode, page.find(rf"^\s*{re.escape(key)} \| (.+)")[0])


@template("read-table-2")
def table_values(episode: Episode, page: Observation) -> None:
    for label in page.names("textbox"):
        (value,) = page.find(rf"^\s*{re.escape(label.rstrip(':'))} \| (.+)")
        episode.do(f"type {quote(value)} into the {quote(label)} field")
    episode.do(SUBMIT)


@template("find-word")
def word_in_paragraph(episode: Episode, page: Observation) -> None:
    place, paragraph = page.find(r"Find the (\d+)\w+ word.*\n(.+)")
    answer(episode, re.findall("[A-Za-z]+", paragraph)[int(place) - 1])


@template("text-transform")
def skewed_letters(episode: Episode, page: Observation) -> None:
    answer(episode, page.find(r"press Submit\.\n(.+)")[0].replace(" ", ""))


@template("simple-arithmetic")
def arithmetic(episode: Episode, page: Observation) -> None:
    left, sign, right = page.find(r"(-?\d+) ([-+x]) (-?\d+) =")
    answer(episode, {"+": int(left) + int(right), "-": int(left) - int(right), "x": int(left) * int(right)}[sign])


@template("simple-algebra")
def algebra(episode: Episode, page: Observation) -> None:
    left, sign, right, total = page.find(r"(x|\d+) ([-+]) (x|\d+) = (-?\d+)")
    known = int(right if left == "x" else left)
    answer(episode, int(total) - known if sign == "+" else int(total) + known if left == "x" else known - int(total))


@template("guess-number")
def guess(episode: Episode, page: Observation) -> None:
    low, high = map(int, page.find(r"between (\d+)-(\d+)"))
    while low <= high:
        middle = (low + high) // 2
        answer(episode, middle)
        (feedback,) = episode.look().find(r"(lower than|higher than|Correct)")
        if feedback == "Correct":
            return
        low, high = (low, middle - 1) if feedback == "lower than" else (middle + 1, high)


@template("copy-paste", "copy-paste-2")
def copy_and_paste(episode: Episode, page: Observation) -> None:
    (which,) = page.find(r"Copy the text (?:in|from) the (.*?)text ?area")
    episode.do(f"click the {which}text area", "press Control+A", "press Control+C")
    episode.do(f"click {one_line_field(page)}", "press Control+V", SUBMIT)


@template("scroll-text")
def last_word(episode: Episode, page: Observation) -> None:
    answer(episode, re.findall("[A-Za-z]+", episode.read_at_start("the text area"))[-1])


@template("scroll-text-2")
def scroll_area(episode: Episode, page: Observation) -> None:
    episode.do(f"scroll to the {page.find('textarea to the (top|bottom)')[0]} of the text area", SUBMIT)


@template("sign-agreement")
def agreement(episode: Episode, page: Observation) -> None:
    if "Click the cancel button" in page.text:
        return episode.do('click the "Cancel" button')
    name, button = page.find(r'enter the name "(.+?)" then press "(\w+)"')
    episode.do("scroll to the bottom of the text area", f"type {quote(name)} into the Name field")
    episode.do(f'click the "{button}" button')


@template("text-editor")
def style_text(episode: Episode, page: Observation) -> None:
    word, aspect, value = page.find(r"(?:the text (\S+)|everything) the (style|color) (\w+)")
    episode.do("click the editor")
    if word:
        start = re.split(rf"(?<!\S){re.escape(word)}(?!\S)", page.controls("textbox")[0].value)[0]
        episode.do("press Control+Home", *["press ArrowRight"] * len(start), *["press Shift+ArrowRight"] * len(word))
    else:
        episode.do("press Control+A")
    if aspect == "color":
        episode.do(f"click {quote(page.names('clickable')[0])}", f'click the first "{value}"')
    else:
        button = {"italics": "italic", "underlined": "underline"}.get(value, value)
        episode.do(f'click the "{button}" button')
    episode.do(SUBMIT)


@template("terminal")
def terminal(episode: Episode, page: Observation) -> None:
    (extension,) = page.find(r"delete a file (?:ending with the extension (\S+)|that has no)")
    episode.do('click "user$"', 'type "ls"', "press Enter")
    files = episode.look().find(r"user\$ ls\n[\s-]*(.+)")[0].split()
    fitting = [file for file in files if (file.endswith(extension) if extension else "." not in file)]
    episode.do(f'type "rm {fitting[0]}"', "press Enter")
