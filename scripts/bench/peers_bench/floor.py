"""The least that the browser needs: CDP on a pipe, with no check, no record, and no wait but for a page to load."""

import json
import subprocess
import tempfile
from collections.abc import Callable
from itertools import count
from typing import Any

from .driver import HEIGHT, WIDTH, Driver, await_exit

Message = dict[str, Any]


class Floor(Driver):
    name = "Bare CDP"
    is_agent = False
    process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        profile = tempfile.mkdtemp(dir=self.stage.home)
        flags = ["--headless", "--remote-debugging-pipe", "--no-startup-window", f"--user-data-dir={profile}"]
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 </dev/null >&2', str(self.stage.browser), *flags]
        with self.stage.log.open("a") as log:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=self.stage.env, bufsize=0)
        self.ids, self.unread = count(1), b""
        self.session: Message = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        self.send("Page.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=False)

    def send(self, method: str, **params: object) -> int:
        number = next(self.ids)
        assert self.process and self.process.stdin
        self.process.stdin.write(json.dumps({"id": number, "method": method, "params": params} | self.session).encode())
        self.process.stdin.write(b"\0")
        return number

    def until(self, is_wanted: Callable[[Message], bool]) -> Message:
        assert self.process and self.process.stdout
        while True:
            text, end, rest = self.unread.partition(b"\0")
            if end:
                self.unread, message = rest, json.loads(text)
                if "error" in message:
                    raise RuntimeError(message["error"])
                if is_wanted(message):
                    return dict(message)
            elif more := self.process.stdout.read(1 << 20):
                self.unread += more
            else:
                raise RuntimeError("Chromium has exited")

    def call(self, method: str, **params: object) -> Message:
        number = self.send(method, **params)
        return dict(self.until(lambda message: message.get("id") == number)["result"])

    def evaluate(self, expression: str) -> str:
        return str(self.call("Runtime.evaluate", expression=expression)["result"]["value"])

    def stop(self) -> None:
        # It exits when its pipe closes.
        if self.process and self.process.stdin:
            self.process.stdin.close()
            await_exit(self.process)

    def open(self, url: str) -> None:
        self.call("Page.navigate", url=url)
        self.await_load()

    def await_load(self) -> None:
        self.until(lambda message: message.get("method") == "Page.loadEventFired")

    def observe(self) -> str:
        return self.evaluate("document.body.innerText")

    def handle(self, seen: str, name: str) -> str:
        element = f"document.getElementById({json.dumps(name)})"
        return json.dumps([element, json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))])

    def submit(self, values: dict[str, str], button: str) -> None:
        for handle, value in values.items():
            element, _ = json.loads(handle)
            self.call("Runtime.evaluate", expression=f"{element}.focus()")
            self.call("Input.insertText", text=value)
        self.click(button)
        self.await_load()

    def click(self, handle: str) -> None:
        _, box = json.loads(handle)
        press = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
        self.send("Input.dispatchMouseEvent", type="mousePressed", **press)
        self.call("Input.dispatchMouseEvent", type="mouseReleased", **press)
