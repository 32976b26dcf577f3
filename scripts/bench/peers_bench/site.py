"""Serves the pages on loopback, and keeps what the form sent."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from . import pages

TO_READ = pages.to_read()


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts: list[dict[str, str]] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()

    def handle_error(self, *_: object) -> None:
        """A browser that is closed hangs up in mid-reply."""


class Handler(BaseHTTPRequestHandler):
    server: Site
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        match self.path.split("/")[1:]:
            case ["form"]:
                self.answer(pages.form())
            case ["button", way, ms]:
                self.answer(pages.button(way, int(ms)))
            case ["read", title]:
                self.answer(TO_READ[title])
            case ["wait", ms]:
                time.sleep(int(ms) / 1000)
                self.answer("")
            case _:
                self.answer("")

    def do_POST(self) -> None:
        self.server.posts.append(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
        self.answer(pages.booked())

    def answer(self, html: str) -> None:
        body = html.encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *_: object) -> None:
        pass
