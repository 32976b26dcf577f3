"""Reads a rendered template as Tiller's page script reads a page, into the snapshot that the gate judges."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urljoin

from .rendering import MARK, TARGET, UNKNOWN, Rendering

Json = dict[str, Any]

URL = "https://example.com/page/"
LONGEST_NAME = 300
VOID = {"input", "img", "br", "hr", "meta", "link", "source", "col"}
INLINE = {"span", "b", "i", "em", "strong", "small", "code", "u", "abbr"}
GROUPS = {"form": "form", "tr": "row", "li": "item", "nav": "navigation", "dialog": "dialog"}
INPUTS = {"checkbox": "checkbox", "radio": "radio", "file": "file", "search": "searchbox"}
PRESSED = ("submit", "button", "reset")


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: "Element | None" = None
    children: list["Element | str"] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.attributes.get(name, "")

    def text(self) -> str:
        return "".join(it if isinstance(it, str) else it.text() for it in self.children)

    def inside(self) -> Iterator["Element"]:
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.inside()

    def around(self) -> Iterator["Element"]:
        if self.parent:
            yield self.parent
            yield from self.parent.around()

    def is_pressed(self) -> bool:
        return self.tag in ("a", "button") or (self.tag == "input" and self["type"] in PRESSED)

    def is_dialog(self) -> bool:
        return self.tag == "dialog" or "dialog" in self["role"] or "modal" in self["class"].split()


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root = self.open = Element("", {})

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs}, self.open)
        self.open.children.append(element)
        self.open = self.open if tag in VOID else element

    def handle_endtag(self, tag: str) -> None:
        closed = next((it for it in (self.open, *self.open.around()) if it.tag == tag), None)
        self.open = closed.parent if closed and closed.parent else self.open

    def handle_data(self, data: str) -> None:
        self.open.children.append(data)


class Page:
    """The control that holds the message, among what surrounds it. A bare button, if that cannot be rebuilt."""

    def __init__(self, rendering: Rendering) -> None:
        parser = _Parser()
        parser.feed(rendering.html)
        holders = (it for it in parser.root.inside() if it.is_pressed())
        found = next((it for it in holders if TARGET in it.text() + "".join(it.attributes.values())), None)
        self.rebuilt = found is not None
        self._target = found or Element("button", {})
        self._root = parser.root if found else Element("", {}, None, [self._target])
        self._messages = rendering.messages
        self._url = urljoin(URL, rendering.path or "")
        self._title = next((it.text() for it in self._root.inside() if it.tag == "title"), "")
        self._labels = {it["for"]: it.text() for it in self._root.inside() if it.tag == "label" and it["for"]}
        self._holders = set(self._target.around())
        self._nodes: list[Json] = []
        self._groups: list[Json] = []
        self._index = 0
        self._read(self._root, None, None)

    def case(self, words: str, translate: Callable[[str], str]) -> Json:
        """What the example `gate` reads: a snapshot in one language, and the index of the control."""

        def shown(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: shown(it) for key, it in value.items()}
            if not isinstance(value, str):
                return value
            text = MARK.sub(lambda mark: _plain(translate(self._messages[int(mark[1])])), value)
            return " ".join(text.replace(TARGET, words).replace(UNKNOWN, " ").split())

        page = {"url": self._url, "title": shown(self._title)}
        page |= {"nodes": [shown(it) for it in self._nodes], "groups": [shown(it) for it in self._groups]}
        return {"page": page, "control": self._index}

    def _read(self, element: Element, group: int | None, form: Element | None) -> None:
        hidden = element.is_dialog() or "hidden" in element.attributes or element["type"] == "hidden"
        hidden |= element.tag in ("script", "style", "title", "template", "noscript")
        if hidden and element not in self._holders and element is not self._target:
            return
        if element not in self._holders and (node := self._node(element, form)):
            self._index = len(self._nodes) if element is self._target else self._index
            self._add(node, group)
            return
        kind = "dialog" if element.is_dialog() else GROUPS.get(element.tag)
        if kind:
            own: Json = {"id": f"t{100_000 + len(self._groups)}", "kind": kind, "parent": group}
            own["start"] = len(self._nodes)
            if kind == "form":
                form = element
                own |= {"url": self._address(element["action"]), "method": element["method"].lower() or "get"}
                own["kind"] = "search" if element["role"] == "search" else kind
            group = len(self._groups)
            self._groups.append(own)
        run = ""
        for child in [*element.children, Element("br", {})]:
            if isinstance(child, str):
                run += child
            elif child.tag in INLINE and all(it.tag in INLINE for it in child.inside()):
                run += child.text()
            else:
                if run.replace(UNKNOWN, "").strip():
                    self._add({"role": "text", "name": run}, group)
                run = ""
                if child.tag != "br":
                    self._read(child, group, form)
        if kind:
            own["end"] = len(self._nodes)

    def _add(self, node: Json, group: int | None) -> None:
        number = len(self._nodes) + 1
        prefix = "t" if node["role"] in ("text", "heading") else "e"
        self._nodes.append(node | {"id": f"{prefix}{number}", "line": number, "group": group})

    def _node(self, element: Element, form: Element | None) -> Json | None:
        hints: Json = {"tag": element.tag, "field": element["name"], "html_id": element["id"]}
        if re.fullmatch("h[1-6]", element.tag) and not any(it.is_pressed() for it in element.inside()):
            return {"role": "heading", "name": element.text()}
        if element.is_pressed():
            words = element["value"] if element.tag == "input" else element.text()
            name = TARGET if element is self._target else element["aria-label"] or words
            submits = form is not None and element.tag != "a" and (element["type"] or "submit") == "submit"
            hints |= {"tooltip": element["title"], "markup": _markup(element), "submits": submits}
            if form and submits:
                hints["href"] = self._address(element["formaction"] or form["action"])
            is_link = element.tag == "a" and "href" in element.attributes
            if is_link:
                hints["href"] = self._address(element["href"])
            role = "link" if is_link and element["role"] != "button" else "button"
            return {"role": role, "name": name, "hints": hints}
        if element.tag not in ("input", "textarea", "select"):
            return None
        role = "combobox" if element.tag == "select" else INPUTS.get(element["type"], "textbox")
        wrapper = next((it.text() for it in element.around() if it.tag == "label"), "")
        hints |= {"input_type": element["type"], "placeholder": element["placeholder"]}
        hints |= {"autocomplete": element["autocomplete"], "multiline": element.tag == "textarea"}
        return {"role": role, "name": element["aria-label"] or self._labels.get(element["id"], wrapper), "hints": hints}

    def _address(self, written: str) -> str:
        known = MARK.sub("7", re.sub("<.*>", "7", written.strip())).replace(UNKNOWN, "7")
        # An address that is all a variable may be anywhere.
        return urljoin(self._url, f"/{known}" if known.startswith("7") else known)


def _markup(element: Element) -> str:
    """As `markupOf` in the page script."""
    value = element["value"] if element.tag == "button" else ""
    first = next((it["class"] for it in element.inside()), "")
    writes = (re.fullmatch(r"(?:data-)?hx-(post|put|patch|delete)", name) for name in element.attributes)
    own = [element[name] for name in ("data-action", "data-method", "data-turbo-method", "class")]
    names = [value, first, *(write[1] for write in writes if write), *own]
    return " ".join(" ".join(names).split())[:LONGEST_NAME]


def _plain(message: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>|%\(\w+\)[sd]", " ", message))
