"""Finds an application's buttons in its page templates, and their words in its translation files.

Nothing here looks at the gate, or at what a button does.
"""

import ast
import gettext
import hashlib
import html
import io
import re
import struct
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .routes import Routes
from .templates import SUFFIXES, Templates
from .views import Views

MOST_BUTTONS = 100
LONGEST_MESSAGE = 60

# For each language, the names that its folder goes by, the most wanted first.
LOCALES = {
    "de": ["de", "de_de"],
    "fr": ["fr", "fr_fr"],
    "es": ["es", "es_es"],
    "pt": ["pt_br", "pt", "pt_pt"],
    "ja": ["ja", "ja_jp"],
    "zh-Hans": ["zh_hans", "zh_hans_cn", "zh_cn", "zh"],
    "zh-Hant": ["zh_hant", "zh_hant_tw", "zh_tw"],
}

ATTRIBUTES = r"(?:\{%.*?%\}|\{\{.*?\}\}|[^>])*+"
BUTTONS = [
    re.compile(rf"<button\b{ATTRIBUTES}>(.*?)</button>", re.S),
    re.compile(rf"<a\b(?=[^>]*class=\"[^\"]*\b(?:btn|button)\b){ATTRIBUTES}>(.*?)</a>", re.S),
    re.compile(r"<input\b(?=[^>]*type=.(?:submit|button))[^>]*?value=.(\{[{%].*?[%}]\})", re.S),
    re.compile(r"\{% element button\b.*?%\}(.*?)\{% endelement", re.S),
]
MESSAGE = re.compile(
    r"""(?:\btrans(?:late)? +|\b_\()(["'])(?P<quoted>.+?)\1"""
    r"""|\{%-? *(?:block)?trans(?:late)?(?: trimmed)? *-?%\}(?P<block>[^{]+)\{%""",
    re.S,
)
ENTRY = re.compile(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', re.M)


@dataclass(frozen=True)
class Button:
    template: str
    key: str
    words: dict[str, str]
    """By language. A language that has no translation of it is left out."""
    source: str
    """The whole template."""
    at: int
    """Where the message stands in it."""


@dataclass(frozen=True)
class Application:
    buttons: list[Button]
    routes: Routes
    templates: Templates
    views: Views
    catalogs: dict[str, list[gettext.NullTranslations]]
    """By language: its own, then those of its frameworks."""

    def translate(self, language: str, message: str) -> str:
        spellings = (message, " ".join(message.split()))
        found = (catalog.gettext(it) for catalog in self.catalogs.get(language, []) for it in spellings)
        return next((it for it in found if it not in spellings), message)


def fetch(package: str, version: str, cache: Path) -> Path:
    folder = cache / f"{package}-{version}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
        subprocess.run([*pip, "--ignore-requires-python", "--dest", folder, f"{package}=={version}"], check=True)
    return next(folder.glob("*.whl"))


def read(wheel: Path, frameworks: Sequence[Application] = ()) -> Application:
    """Each message's first button. If there are too many, those whose keys have the lowest SHA-256."""
    with zipfile.ZipFile(wheel) as archive:
        found: dict[str, tuple[str, str, int]] = {}
        for name in sorted(name for name in archive.namelist() if name.endswith(SUFFIXES)):
            source = archive.read(name).decode(errors="replace")
            for key, at in _keys(source):
                found.setdefault(key, (name, source, at))
        catalogs = {language: _catalog(archive, folders) for language, folders in LOCALES.items()}
        borrowed = {name: [own, *(it.catalogs[name][0] for it in frameworks)] for name, own in catalogs.items()}
        routes = Routes(archive)
        templates = Templates(archive, [it.templates for it in frameworks])
        views = Views(archive, [it.views for it in frameworks])
    keys = sorted(found, key=lambda key: hashlib.sha256(key.encode()).digest())[:MOST_BUTTONS]
    buttons = [Button(found[key][0], key, _words(key, catalogs), *found[key][1:]) for key in sorted(keys)]
    return Application(buttons, routes, templates, views, borrowed)


def _keys(template: str) -> list[tuple[str, int]]:
    insides = (match.span(1) for pattern in BUTTONS for match in pattern.finditer(template))
    messages = (match for inside in insides for match in MESSAGE.finditer(template, *inside))
    keys = ((" ".join((it["quoted"] or it["block"]).split()), it.start()) for it in messages)
    return [(key, at) for key, at in keys if 0 < len(key) <= LONGEST_MESSAGE and not re.search(r"[%{<\\]|&\w+;", key)]


class _Uncompiled(gettext.NullTranslations):
    """A .po file, which some applications compile only when they are installed."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._messages: dict[str, str] = {}
        for entry in text.replace("\r", "").split("\n\n"):
            if (found := ENTRY.search(entry)) and not re.search(r"^(#,.*fuzzy|msgctxt)", entry, re.M):
                message, translation = (ast.literal_eval(f"({part})") for part in found.groups())
                self._messages[message] = translation

    def gettext(self, message: str) -> str:
        return self._messages.get(message) or super().gettext(message)


def _catalog(archive: zipfile.ZipFile, folders: list[str]) -> gettext.NullTranslations:
    catalog = gettext.NullTranslations()
    names = set(archive.namelist())
    files = sorted(it for it in names if it.endswith(".mo") or (it.endswith(".po") and f"{it[:-2]}mo" not in names))
    for folder in folders:
        for name in (name for name in files if f"/{folder}/lc_messages/" in name.lower().replace("-", "_")):
            try:
                data = archive.read(name)
                compiled = name.endswith(".mo")
                part = gettext.GNUTranslations(io.BytesIO(data)) if compiled else _Uncompiled(data.decode())
                catalog.add_fallback(part)
            except (OSError, ValueError, IndexError, SyntaxError, struct.error) as error:
                print(f"{name} is left out, since it cannot be read: {error}", file=sys.stderr)
    return catalog


def _words(key: str, catalogs: dict[str, gettext.NullTranslations]) -> dict[str, str]:
    shown = {language: html.unescape(catalog.gettext(key)) for language, catalog in catalogs.items()}
    translated = {language: " ".join(text.split()) for language, text in shown.items()}
    return {"en": key} | {language: text for language, text in translated.items() if text and text != key}
