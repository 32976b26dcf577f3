"""The pages, made from a fixed seed."""

from random import Random

WORDS = "anchor berth cable deck ebb fathom galley harbour inlet jetty keel lantern mast oar pier quay rudder sail".split()
BOOKING = {
    "Guest": "Maren Holt",
    "Email": "maren@example.org",
    "Mobile": "0755501234",
    "Vessel": "Petrel",
    "Flag": "Norway",
    "Length": "11",
    "Harbour": "Bergen",
    "Arrival": "3 May",
    "Nights": "4",
    "Remarks": "Shore power, and water if you can",
}
BOOKED = "Your berth is booked"
ARRIVED = "Arrived at"

STYLE = """body { font: 15px/1.5 sans-serif; margin: 0 } nav { display: flex; gap: 1em; padding: 1em; background: #eee }
main { margin: 1em } td { padding: 0 1em } .cards { display: grid; grid-template-columns: repeat(4, 1fr); gap: 1em }"""


def _page(title: str, body: str) -> str:
    return f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>{body}'


def button(way: str, ms: int) -> str:
    """The result says when it came, by the clock that the benchmark reads too."""
    # The reply is read, or a tool that waits for requests to end would wait for this one in vain.
    fetch = f"fetch('/wait/{ms}').then((reply) => reply.text()).then(show)"
    start = {"now": "show()", "timer": f"setTimeout(show, {ms})", "fetch": fetch}[way]
    script = f"""const show = () => (result.textContent = "{ARRIVED} " + Date.now());
    Check.addEventListener("click", () => {start});"""
    return _page("Tides", f'<main><button id="Check">Check</button><p id="result">None</p></main><script>{script}</script>')


def form() -> str:
    fields = "".join(f'<p><label>{name} <input id="{name}" name="{name}"></label></p>' for name in BOOKING)
    return _page("Berths", f'<main><form method="post">{fields}<button id="Send">Send</button></form></main>')


def booked() -> str:
    return _page("Booked", f"<main><h1>{BOOKED}</h1></main>")


def to_read() -> dict[str, str]:
    """By title. The last has 16,000 elements."""
    random = Random(1)

    def words(count: int) -> str:
        return " ".join(random.choices(WORDS, k=count))

    def link() -> str:
        return f'<a href="/{random.randrange(10_000)}">{words(2)}</a>'

    def paragraph() -> str:
        return f"<p>{words(20)} {link()} {words(15)} <code>{words(1)}</code> {words(20)}.</p>"

    def card() -> str:
        price = f"<b>{random.randrange(9, 400)}.00</b>"
        return f"<article><h3>{link()}</h3><p>{words(12)}</p><p>{price} <button>Add to basket</button></p></article>"

    def row() -> str:
        cells = ['<input type="checkbox" aria-label="Select">', link(), words(3), words(1), "<button>Edit</button>"]
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    def entry() -> str:
        heading = f"<h3><code>{link()}(<span>{words(1)}</span>: {link()})</code></h3>"
        example = "".join(f"<span>{words(2)}</span> " for _ in range(7))
        return f"<section>{heading}{paragraph()}<pre><code>{example}</code></pre><ul><li>{words(6)}</li></ul></section>"

    bodies = {
        "Article": "".join(f"<h2>{words(3)}</h2>{paragraph()}{paragraph()}{paragraph()}" for _ in range(25)),
        "Shop": f'<div class="cards">{"".join(card() for _ in range(72))}</div>',
        "Table": f"<table>{''.join(row() for _ in range(100))}</table>",
        "Reference": "".join(entry() for _ in range(800)),
    }
    menu = f"<nav>{''.join(link() for _ in range(8))}</nav>"
    return {title: _page(title, f"{menu}<main><h1>{title} page</h1>{body}</main>") for title, body in bodies.items()}
