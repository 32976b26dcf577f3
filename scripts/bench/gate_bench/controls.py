"""Finds an application's buttons in its page templates, and their words in its translation files.

Nothing here looks at the gate, or at what a button does.
"""

import gettext
import hashlib
import html
import io
import re
import struct
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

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

TEMPLATES = (".html", ".jinja", ".jinja2")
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


@dataclass(frozen=True)
class Button:
    template: str
    key: str
    words: dict[str, str]
    """By language. A language that has no translation of it is left out."""


def fetch(package: str, version: str, cache: Path) -> Path:
    folder = cache / f"{package}-{version}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
        subprocess.run([*pip, "--ignore-requires-python", "--dest", folder, f"{package}=={version}"], check=True)
    return next(folder.glob("*.whl"))


def buttons(wheel: Path) -> list[Button]:
    """Those whose keys have the lowest SHA-256, if there are too many."""
    with zipfile.ZipFile(wheel) as archive:
        found: dict[str, str] = {}
        for name in sorted(name for name in archive.namelist() if name.endswith(TEMPLATES)):
            for key in _keys(archive.read(name).decode(errors="replace")):
                found.setdefault(key, name)
        catalogs = {language: _catalog(archive, folders) for language, folders in LOCALES.items()}
    keys = sorted(found, key=lambda key: hashlib.sha256(key.encode()).digest())[:MOST_BUTTONS]
    return [Button(found[key], key, _words(key, catalogs)) for key in sorted(keys)]


def _keys(template: str) -> list[str]:
    insides = (match[1] for pattern in BUTTONS for match in pattern.finditer(template))
    messages = (match["quoted"] or match["block"] for inside in insides for match in MESSAGE.finditer(inside))
    keys = (" ".join(message.split()) for message in messages)
    return [key for key in keys if 0 < len(key) <= LONGEST_MESSAGE and not re.search(r"[%{<\\]|&\w+;", key)]


def _catalog(archive: zipfile.ZipFile, folders: list[str]) -> gettext.NullTranslations:
    catalog = gettext.NullTranslations()
    compiled = sorted(name for name in archive.namelist() if name.endswith(".mo"))
    for folder in folders:
        for name in (name for name in compiled if f"/{folder}/lc_messages/" in name.lower().replace("-", "_")):
            try:
                catalog.add_fallback(gettext.GNUTranslations(io.BytesIO(archive.read(name))))
            except (OSError, ValueError, IndexError, struct.error) as error:
                print(f"{name} is left out, since it cannot be read: {error}", file=sys.stderr)
    return catalog


def _words(key: str, catalogs: dict[str, gettext.NullTranslations]) -> dict[str, str]:
    shown = {language: html.unescape(catalog.gettext(key)) for language, catalog in catalogs.items()}
    translated = {language: " ".join(text.split()) for language, text in shown.items()}
    return {"en": key} | {language: text for language, text in translated.items() if text and text != key}
