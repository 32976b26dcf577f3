"""The same project in an old Django admin and in the newest."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

# Each Django with a Python that it runs on.
OLD = ("3.7", "2.2.28")
NEW = ("3.13", "6.1.4")

# Split before any weight was set. Each half has lists, forms and confirmations.
PAGES = {
    "tuning": [
        "",
        "login/?anonymous=1",
        "shop/product/",
        "shop/product/2/change/",
        "shop/customer/add/",
        "shop/order/1/delete/",
        "auth/group/",
        "auth/group/add/",
        "auth/user/add/",
        "shop/product/2/history/",
    ],
    "held-out": [
        "shop/",
        "password_change/",
        "shop/order/",
        "shop/order/2/change/",
        "shop/customer/",
        "shop/product/add/",
        "shop/customer/3/delete/",
        "auth/user/",
        "auth/user/2/change/",
        "auth/user/2/password/",
    ],
}


def install(cache: Path, python: str, django: str) -> Path:
    prefix = cache / f"python-{python}"
    program = prefix / "bin" / "python"
    if not program.exists():
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix), "--channel", "conda-forge"]
        subprocess.run([*create, f"python={python}", "pip"], check=True)
    if not list(prefix.glob(f"lib/python*/site-packages/[Dd]jango-{django}.dist-info")):
        subprocess.run([program, "-m", "pip", "install", "--quiet", f"Django=={django}"], check=True)
    return program


def serve(servers: ExitStack, python: Path, scripts: Path) -> str:
    command = [python, "-B", Path(__file__).parent / "site" / "serve.py", scripts]
    server = servers.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    servers.callback(server.terminate)
    address = server.stdout.readline().strip() if server.stdout else ""
    if not address:
        raise SystemExit(f"Django did not start under {python}.")
    return address


def pairs(servers: ExitStack, cache: Path, scripts: Path) -> list[dict[str, object]]:
    old, new = (serve(servers, install(cache, *version), scripts) for version in (OLD, NEW))

    def page(name: str, site: str, path: str, mutations: int) -> dict[str, object]:
        slug = path.split("?")[0].strip("/").replace("/", "-") or "index"
        return {"name": f"{name}-{slug}", "url": site + path, "steps": "", "mutations": mutations}

    return [
        {"set": "Django admin", "half": half, "old": page("old", old, path, 3), "new": page("new", new, path, 3)}
        for half, paths in PAGES.items()
        for path in paths
    ]
