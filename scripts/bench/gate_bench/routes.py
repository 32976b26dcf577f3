"""The paths that an application's route names stand for, read from its source without running it."""

import re
import zipfile
from collections import defaultdict

STRING = r"""r?(?P<quote>["'])(?P<path>[^"'\n]*)(?P=quote)"""
DJANGO = re.compile(
    rf"""\b(?:re_path|path|url)\(\s*{STRING}\s*,(?:(?!\b(?:re_path|path|url)\().){{0,400}}?"""
    r"""\bname\s*=\s*["'](?P<name>[\w.:-]+)["']""",
    re.S,
)
FLASK = re.compile(rf"@\w+\.(?:route|get|post)\(\s*{STRING}.{{0,400}}?\bdef (?P<name>\w+)", re.S)
PARAMETER = re.compile(r"\((?:[^()]|\([^()]*\))*\)\??|<[^>]*>")


def plain(pattern: str) -> str:
    """A path that fits a route's pattern."""
    return re.sub(r"[\^$\\?]", "", PARAMETER.sub("7", pattern)).lstrip("/")


class Routes:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._named: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for file in archive.namelist():
            if file.endswith(".py") and "test" not in file and "/migrations/" not in file:
                source = archive.read(file).decode(errors="replace")
                is_django = "urlpatterns" in source or "get_urls" in source
                for pattern in [DJANGO] * is_django + [FLASK] * ("flask" in source):
                    for route in pattern.finditer(source):
                        self._named[route["name"]].append((file, plain(route["path"])))

    def path(self, name: str) -> str | None:
        """The end of the path, without the prefix that it is included under. None unless it is certain."""
        *spaces, last = re.split(r"[:.]", name)
        routes = self._named.get(name) or self._named.get(last, [])
        near = [route for route in routes if spaces and spaces[-1] in route[0]]
        paths = {path for _, path in near or routes}
        return paths.pop() if len(paths) == 1 else None
