"""Tiller and its peers, each through the interface that it offers a model, with its default settings."""

import json
import platform
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from .driver import CACHE, HEIGHT, WIDTH, Child, Driver, find


def _install_from_npm(package: str, version: str, folder: Path) -> None:
    if not (folder / "node_modules" / package).is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        command = ["npm", "install", "--prefix", str(folder), *quiet, f"{package}@{version}"]
        subprocess.run(command, stdout=sys.stderr, check=True)


class Served(Driver):
    """A tool that is one long-lived child."""

    child: Child

    def stop(self) -> None:
        if hasattr(self, "child"):
            self.child.end()

    def processes(self) -> list[int]:
        return [self.child.process.pid]


class McpServer(Served):
    def serve(self, command: list[str | Path], env: dict[str, str]) -> None:
        self.child, self.ids = Child(self.stage, command, env), count(1)
        client = {"name": "bench", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.child.write({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def request(self, method: str, params: object) -> Any:
        number = next(self.ids)
        self.child.write({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
        reply = next(it for it in iter(self.child.read, None) if it.get("id") == number and "method" not in it)
        if "result" not in reply or reply["result"].get("isError"):
            raise RuntimeError(json.dumps(reply))
        return reply["result"]

    def use(self, tool: str, **arguments: object) -> str:
        parts = self.request("tools/call", {"name": tool, "arguments": arguments})["content"]
        return "\n".join(part["text"] for part in parts if part["type"] == "text")


class Tiller(McpServer):
    name = "Tiller"

    def start(self) -> None:
        env = {"TILLER_HOME": str(self.stage.home / "tiller"), "TILLER_BROWSER": str(self.stage.browser)}
        self.serve([self.stage.tiller, "mcp", "--approve", "all"], env)

    def open(self, url: str) -> None:
        self.use("act", steps=f"go to {url}")

    def observe(self) -> str:
        return self.use("observe")

    def handle(self, seen: str, name: str) -> str:
        return find(rf'(?:button|textbox) ("{name}")', seen)

    def click(self, handle: str) -> None:
        self.use("act", steps=f"click {handle}")

    def submit(self, values: dict[str, str], button: str) -> None:
        typing = "".join(f'type "{value}" into {field}\n' for field, value in values.items())
        self.use("act", steps=f"{typing}click {button}")

    def processes(self) -> list[int]:
        """With the browser's host, which is its child."""
        lists = Path(f"/proc/{self.child.process.pid}/task").glob("*/children")
        return super().processes() + [int(pid) for file in lists for pid in file.read_text().split()]


class PlaywrightMcp(McpServer):
    name, version = "Playwright MCP", "0.0.86"
    folder = CACHE / f"playwright-mcp-{version}"

    @classmethod
    def install(cls) -> None:
        _install_from_npm("@playwright/mcp", cls.version, cls.folder)

    def start(self) -> None:
        flags = ["--headless", "--isolated", f"--executable-path={self.stage.browser}"]
        program = self.folder / "node_modules/@playwright/mcp/cli.js"
        self.serve(["node", program, *flags, f"--viewport-size={WIDTH}x{HEIGHT}"], {})

    def open(self, url: str) -> None:
        self.use("browser_navigate", url=url)

    def observe(self) -> str:
        return self.use("browser_snapshot")

    def handle(self, seen: str, name: str) -> str:
        return find(rf'(?:button|textbox) "{name}"[^\n]*\[ref=(\w+)', seen)

    def click(self, handle: str) -> None:
        self.use("browser_click", target=handle)

    def submit(self, values: dict[str, str], button: str) -> None:
        fields = [{"target": field, "name": field, "type": "textbox", "value": it} for field, it in values.items()]
        self.use("browser_fill_form", fields=fields)
        self.click(button)


class AgentBrowser(Driver):
    """A command for each call, to a daemon that the first one starts. Its npm launcher, which is Node, is left out."""

    name, version = "agent-browser", "0.41.2"
    folder = CACHE / f"agent-browser-{version}"
    machine = "arm64" if platform.machine() == "aarch64" else "x64"
    program = folder / f"node_modules/agent-browser/bin/agent-browser-linux-{machine}"
    running = False

    @classmethod
    def install(cls) -> None:
        _install_from_npm("agent-browser", cls.version, cls.folder)
        cls.program.chmod(0o755)

    def command(self, *words: str, given: str = "") -> str:
        env = self.stage.env | {"AGENT_BROWSER_EXECUTABLE_PATH": str(self.stage.browser)}
        done = subprocess.run([self.program, *words], input=given, capture_output=True, text=True, env=env)
        if done.returncode != 0:
            raise RuntimeError(done.stdout + done.stderr)
        return done.stdout

    def start(self) -> None:
        self.running = True

    def stop(self) -> None:
        if self.running:
            self.running = False
            with suppress(RuntimeError):
                self.command("close")

    def open(self, url: str) -> None:
        self.command("open", url)

    def observe(self) -> str:
        return self.command("snapshot")

    def handle(self, seen: str, name: str) -> str:
        return "@" + find(rf'(?:button|textbox) "{name} ?"[^\n]*ref=(\w+)', seen)

    def click(self, handle: str) -> None:
        self.command("click", handle)

    def submit(self, values: dict[str, str], button: str) -> None:
        batch = [*(["fill", field, value] for field, value in values.items()), ["click", button]]
        self.command("batch", "--bail", given=json.dumps(batch))

    def processes(self) -> list[int]:
        return [int(file.read_text()) for file in (self.stage.home / ".agent-browser").rglob("*.pid")]


class BrowserUse(Served):
    name, version = "browser-use", "0.13.14"
    folder = CACHE / f"browser-use-{version}"

    @classmethod
    def install(cls) -> None:
        done = cls.folder / "installed"
        if not done.exists():
            subprocess.run([sys.executable, "-m", "venv", cls.folder], check=True)
            subprocess.run([cls.folder / "bin/pip", "install", "--quiet", f"browser-use=={cls.version}"], check=True)
            done.touch()

    def start(self) -> None:
        offline = ["ANONYMIZED_TELEMETRY", "BROWSER_USE_CLOUD_SYNC", "BROWSER_USE_VERSION_CHECK"]
        # Isolated, so that this folder's site.py is not taken for Python's.
        python: list[str | Path] = [self.folder / "bin/python", "-I", Path(__file__).with_name("browser_use_child.py")]
        command = [*python, self.stage.browser, str(WIDTH), str(HEIGHT)]
        self.child = Child(self.stage, command, dict.fromkeys(offline, "false"))

    def ask(self, tool: str, **arguments: object) -> str:
        self.child.write({"tool": tool, "arguments": arguments})
        return str(self.child.read())

    def open(self, url: str) -> None:
        self.ask("navigate", url=url)

    def observe(self) -> str:
        return self.ask("observe")

    def handle(self, seen: str, name: str) -> str:
        return find(rf"\[(\d+)\]<[^>]* id={name}\b", seen)

    def click(self, handle: str) -> None:
        self.ask("click", index=int(handle))

    def submit(self, values: dict[str, str], button: str) -> None:
        for field, value in values.items():
            self.ask("input", index=int(field), text=value)
        self.click(button)
