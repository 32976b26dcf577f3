"""Turns a Django or Jinja template into the HTML of a page that shows one of its messages.

What only the running application knows is left out: variables, and every branch of a condition
but those that lead to the message. Messages stay as marks, so that one rendering serves every language.
"""

import re
from dataclasses import dataclass, field

from .routes import Routes
from .views import Field, View

UNKNOWN = "\ue002"
"""Stands for the value of a variable."""
TARGET = "\ue003"
"""Stands for the message that the page is rendered for."""
MARK = re.compile("\ue000(\\d+)\ue001")

TAG = re.compile(
    r"\{#.*?#\}|\{% *comment\b.*?endcomment *%\}"
    r"|\{%-? *(?:blocktrans(?:late)?\b[^%]*|trans(?: trimmed)? *-?)%\}(?P<block>.*?)\{%-? *end(?:block)?trans\w* *-?%\}"
    r"|\{%-?(?P<statement>.*?)-?%\}|\{\{(?P<value>.*?)\}\}",
    re.S,
)
QUOTED = re.compile(r"""\s*(?:trans(?:late)? +|(?:_|gettext)\(\s*)(["'])(?P<text>.+?)\1""", re.S)
ROUTE = re.compile(r"""\s*(?:url +|url(?:_for)?\(\s*)(["'])(?P<name>.+?)\1""")
FIELDS = re.compile(
    r"\s*(?:\w*form(?:\.(?!media|errors|non_field|instance|csrf|hidden)\w+)?|field)\s*(?:\||$)"
    r"|\s*(?:crispy|\w*_(?:form|field))\b"
)
ONE_FIELD = re.compile(r"form\.(?!as_)(\w+)")


@dataclass
class Rendering:
    html: str
    messages: list[str]
    path: str | None


@dataclass
class _Branch:
    condition: str
    """Empty for `else`."""
    parts: list["str | list[_Branch]"] = field(default_factory=list)
    leads_to_target: bool = False


def render(template: str, at: int, routes: Routes, view: View) -> Rendering:
    """`at` is where the wanted message stands in the template."""
    messages: list[str] = []
    root = _Branch("")
    open_: list[list[_Branch]] = [[root]]
    true: set[str] = set()
    end = 0
    for tag in TAG.finditer(template):
        parts = open_[-1][-1].parts
        parts.append(template[end : tag.start()])
        end = tag.end()
        word, _, rest = " ".join((tag["statement"] or "").split()).partition(" ")
        if tag.start() <= at < end:
            parts.append(TARGET)
            for branches in open_:
                branches[-1].leads_to_target = True
                true.add(branches[-1].condition)
        elif word == "if":
            open_.append([_Branch(rest)])
            parts.append(open_[-1])
        elif word in ("elif", "else") and len(open_) > 1:
            open_[-1].append(_Branch(rest))
        elif word == "endif" and len(open_) > 1:
            open_.pop()
        else:
            parts.append(_output(tag, messages, routes, view))
    open_[-1][-1].parts.append(template[end:])
    return Rendering(_taken(root, true | {""}), messages, view.path)


def _taken(branch: _Branch, true: set[str]) -> str:
    def chosen(branches: list[_Branch]) -> str:
        fitting = [it for it in branches if it.leads_to_target] or [it for it in branches if it.condition in true]
        return _taken(fitting[0], true) if fitting else ""

    return "".join(part if isinstance(part, str) else chosen(part) for part in branch.parts)


def _output(tag: re.Match[str], messages: list[str], routes: Routes, view: View) -> str:
    code = tag["statement"] or tag["value"] or ""
    if re.search(r" as \w+\s*$", code):
        return ""
    quoted = QUOTED.match(code)
    if message := quoted["text"] if quoted else tag["block"]:
        return _marked(re.sub(r"\{\{\s*(\w+)[^}]*\}\}", r"%(\1)s", message.split("{%")[0]), messages)
    if route := ROUTE.match(code):
        return f"/{UNKNOWN}/{routes.path(route['name']) or ''}"
    if FIELDS.match(code):
        if one := ONE_FIELD.search(code):
            return _field(one[1], view.fields.get(one[1], Field()), messages)
        known = view.fields if re.search(r"\b(?:form|field)\b", code) else {}
        return "".join(_field(name, it, messages) for name, it in known.items()) or "<input>"
    return UNKNOWN if tag["value"] or "url" in code else ""


def _marked(message: str, messages: list[str]) -> str:
    messages.append(message)
    return f"\ue000{len(messages) - 1}\ue001"


def _field(name: str, it: Field, messages: list[str]) -> str:
    tag = it.kind if it.kind in ("textarea", "select") else "input"
    kind = f" type={it.kind}" if tag == "input" else ""
    label = f" aria-label={_marked(it.label, messages)}" if it.label else ""
    return f"<{tag} name={name} id=id_{name}{kind}{label}></{tag}>"
