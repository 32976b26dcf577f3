"""Puts a template together with those that it extends, includes or is included by."""

import re
import zipfile
from dataclasses import dataclass

SUFFIXES = (".html", ".jinja", ".jinja2")
HERE = "\ue004"
DEEPEST = 4

EXTENDS = re.compile(r"""\{%-? *extends +["']([^"']+)["']""")
INCLUDE = re.compile(r"""\{%-? *include +["']([^"']+)["'].*?%\}""", re.S)
BLOCK = re.compile(r"\{%-? *(?:block +(?P<name>[\w-]+)|endblock\b)[^%]*%\}")
SUPER = re.compile(r"\{\{-? *(?:block\.super|super\(\)) *-?\}\}")


@dataclass(frozen=True)
class Whole:
    name: str
    """Of the template that a view would ask for."""
    source: str
    at: int


def short(file: str) -> str:
    """The name that other templates and views know a file by."""
    return file.rpartition("templates/")[2]


class Templates:
    def __init__(self, archive: zipfile.ZipFile, frameworks: list["Templates"]) -> None:
        files = sorted((name for name in archive.namelist() if name.endswith(SUFFIXES)), reverse=True)
        self._own = {short(name): archive.read(name).decode(errors="replace") for name in files}
        self._all = {name: source for it in [*frameworks, self] for name, source in it._own.items()}
        self._includers = {part: name for name, source in self._own.items() for part in INCLUDE.findall(source)}

    def whole(self, file: str, source: str, at: int) -> Whole:
        """The page around a place in a template. A part that several pages include is put into the first."""
        name, source = short(file), source[:at] + HERE + source[at:]
        for _ in range(DEEPEST):
            if EXTENDS.search(source) or self._includers.get(name, name) == name:
                break
            outer = self._own[self._includers[name]]
            tag = next(it for it in INCLUDE.finditer(outer) if it[1] == name)
            name, source = self._includers[name], outer[: tag.start()] + source + outer[tag.end() :]
        source = self._included(self._extended(name, source), 2)
        return Whole(name, source.replace(HERE, ""), source.index(HERE))

    def _extended(self, name: str, source: str) -> str:
        seen = {name}
        while (parent := EXTENDS.search(source)) and parent[1] in self._all and parent[1] not in seen:
            seen.add(parent[1])
            own = {block: source[start:end] for block, start, end in reversed(_blocks(source))}
            filled = _filled(self._all[parent[1]], own)
            if EXTENDS.search(filled):
                # A block that the parent does not have may be its own parent's.
                placed = {block for block, _, _ in _blocks(filled)}
                for block, text in reversed(own.items()):
                    if block not in placed:
                        filled += f"{{% block {block} %}}{text}{{% endblock %}}"
                        placed |= {inner for inner, _, _ in _blocks(text)}
            if HERE not in filled:
                break
            source = filled
        return source

    def _included(self, source: str, depth: int) -> str:
        if not depth:
            return source
        return INCLUDE.sub(lambda tag: self._included(self._all.get(tag[1], ""), depth - 1), source)


def _blocks(source: str) -> list[tuple[str, int, int]]:
    """Each block's name and the span of its content, outer ones first."""
    open_: list[re.Match[str]] = []
    found = []
    for tag in BLOCK.finditer(source):
        if tag["name"]:
            open_.append(tag)
        elif open_:
            start = open_.pop()
            found.append((start["name"], start.end(), tag.start()))
    return sorted(found, key=lambda block: block[1])


def _filled(parent: str, own: dict[str, str]) -> str:
    parts, done = [], 0
    for name, start, end in _blocks(parent):
        if name in own and start >= done:
            first, *rest = SUPER.split(own[name], maxsplit=1)
            others = {block: text for block, text in own.items() if block != name}
            parts += [parent[done:start], first, *(_filled(parent[start:end], others) + it for it in rest)]
            done = end
    return "".join([*parts, parent[done:]])
