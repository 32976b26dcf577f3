"""The address and the form of the view that shows a template, read from the source without running it."""

import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field

from .routes import STRING, plain

DEFINITION = re.compile(r"^(?:@.*\n(?:[ )].*\n)*)*(?:class|def) (?P<name>\w+).*\n(?:(?:[ \t)#].*)?\n)*", re.M)
CALL = r"\b(?:re_path|path|url)\("
ROUTE = re.compile(rf"{CALL}\s*{STRING}\s*,(?P<rest>(?:(?!{CALL}|\]).){{0,400}})", re.S)
DECORATOR = re.compile(rf"@\w+\.(?:route|get|post)\(\s*{STRING}")
TEMPLATE = re.compile(r"""["']([\w/-]+)\.(?:html|jinja2?)?["']""")
FORM = re.compile(r"\bform(?:_class)? *= *(?:\w+\.)*(\w+Form)\b")
FIELD = re.compile(r"^    (?P<name>\w+) = (?:\w+\.)*(?P<rest>\w*Field\(.*\n(?:(?:     |    \)).*\n)*)", re.M)
LABEL = re.compile(r"""(?:\blabel *= *|Field\(\s*)(?:\w+\(\s*)?u?(["'])(?P<text>.+?)\1""")
LISTED = re.compile(r"^        fields = [(\[]([^)\]]*)", re.M)
KINDS = {
    "Hidden|Submit": "hidden",
    "Password": "password",
    "Text[aA]rea": "textarea",
    "FileField|ImageField": "file",
    "Boolean": "checkbox",
    "Choice|Select": "select",
    "EmailField": "email",
}


@dataclass(frozen=True)
class Field:
    label: str = ""
    kind: str = "text"


@dataclass(frozen=True)
class View:
    path: str | None = None
    """Its end, without the prefix that it is included under."""
    fields: dict[str, Field] = field(default_factory=dict)


class Views:
    def __init__(self, archive: zipfile.ZipFile, frameworks: list["Views"]) -> None:
        self._frameworks = frameworks
        self._code: dict[str, list[str]] = defaultdict(list)
        self._paths: dict[str, set[str]] = defaultdict(set)
        self._showing: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for file in archive.namelist():
            if file.endswith(".py") and re.search("view|url|form|admin|route|controller", file) and "test" not in file:
                self._read(archive.read(file).decode(errors="replace").replace("\r", "") + "\n")

    def _read(self, source: str) -> None:
        for found in DEFINITION.finditer(source):
            name, code = found["name"], found[0]
            self._code[name].append(code)
            self._paths[name] |= {plain(it["path"]) for it in DECORATOR.finditer(code)}
            if alias := re.search(rf"^(\w+) = {name}\.as_view", source[found.end() : found.end() + 100], re.M):
                name = alias[1]
            for template in set(TEMPLATE.findall(code)):
                self._showing[template].append((name, code))
        for route in ROUTE.finditer(source):
            for name in re.findall(r"\w+", route["rest"].partition("name=")[0]):
                self._paths[name].add(plain(route["path"]))
            for template in TEMPLATE.findall(route["rest"]):
                self._paths[route[0]].add(plain(route["path"]))
                view = re.search(r"(\w+)\.as_view", route["rest"])
                self._showing[template].append((route[0], route["rest"] + self._defined(view[1] if view else "")))

    def showing(self, template: str) -> View:
        """Only what is certain: a template that several views share has no address and no fields."""
        stem = template.rpartition(".")[0]
        owner = next((it for it in [self, *self._frameworks] if stem in it._showing), self)
        views = owner._showing.get(stem, [])
        paths = {path for name, _ in views for path in owner._paths.get(name, ())}
        forms = {form for _, code in views for form in FORM.findall(code)}
        fields = self._fields(forms.pop(), 3) if len(forms) == 1 and len(views) <= 2 else {}
        return View(paths.pop() if len(paths) == 1 and len(views) <= 2 else None, fields)

    def _defined(self, name: str) -> str:
        codes = next((it._code[name] for it in [self, *self._frameworks] if name in it._code), [])
        return codes[0] if len(codes) == 1 else ""

    def _fields(self, form: str, depth: int) -> dict[str, Field]:
        code = self._defined(form)
        bases = re.findall(r"\w+(?:Form|Mixin)\b", code.partition("(")[2].partition(")")[0]) if depth else []
        fields = {name: it for base in bases for name, it in self._fields(base, depth - 1).items()}
        fields |= {name: Field() for listed in LISTED.findall(code) for name in re.findall(r"""["'](\w+)""", listed)}
        for found in FIELD.finditer(code):
            label = LABEL.search(found["rest"])
            kind = next((kind for sign, kind in KINDS.items() if re.search(sign, found["rest"])), "text")
            fields[found["name"]] = Field(label["text"] if label else "", kind)
        return fields
