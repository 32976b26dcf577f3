"""What the benchmarks of rows side by side share: a site that counts what it is sent, and a batch for it."""

import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

from practice_stage import Stage

FORM = """<!doctype html><title>Invite</title><link rel=icon href=data:,><form method=post action=/invite>
<label>Guest <input name=guest></label><button>Send invitation</button></form>"""
THANKS = "<!doctype html><title>Invited</title><link rel=icon href=data:,><p>Invited</p>"
WORKFLOW = """format: 1
name: invite
url: URL
parameters: {guest: }
steps:
  - type "{{ guest }}" into the Guest field
  - {do: 'click "Send invitation"', risk: send}
"""


class Site:
    """Answers every request after `latency` seconds."""

    def __init__(self, latency: float) -> None:
        guests: list[str] = []

        class Pages(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.show(FORM)

            def do_POST(self) -> None:
                guests.extend(parse_qs(self.rfile.read(int(self.headers["content-length"])).decode())["guest"])
                self.show(THANKS)

            def show(self, page: str) -> None:
                time.sleep(latency)
                self.send_response(200)
                self.send_header("content-type", "text/html")
                self.end_headers()
                self.wfile.write(page.encode())

            def log_message(self, format: str, *args: object) -> None:
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, request: object, client_address: object) -> None:
                """A browser that is killed hangs up."""

        server = Server(("127.0.0.1", 0), Pages)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{server.server_port}/"
        self._guests = guests

    def invitations(self) -> Counter[str]:
        return Counter(self._guests)

    def batch(self, stage: Stage, rows: int) -> list[str]:
        """The arguments of a batch that invites so many guests, and writes `results.csv` in the data folder."""
        workflow, sheet = stage.home / "invite.yaml", stage.home / "guests.csv"
        workflow.write_text(WORKFLOW.replace("URL", self.url))
        sheet.write_text("\n".join(["Guest", *(f"guest-{row}" for row in range(rows))]))
        stage.command("workflow", "import", str(workflow))
        return ["workflow", "run", "invite", "--each", str(sheet), "--results", str(results(stage)), "--approve", "all"]


def results(stage: Stage) -> Path:
    return stage.home / "results.csv"
