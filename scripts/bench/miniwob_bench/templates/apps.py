"""Small applications: mail, a feed, a search engine, a phone book, a menu and flights."""

import re

from ..episode import Episode, Observation, nth, quote
from .choosing import pick_date
from .registry import SUBMIT, template


@template("email-inbox", "email-inbox-delete", "email-inbox-forward", "email-inbox-important", "email-inbox-reply")
def email(episode: Episode, page: Observation) -> None:
    sender, icon, receiver, reply = page.find(
        r'email by (\S+) and (?:click the (\w+) icon|forward that email to (\S+)\.|reply to them with the text "(.+)")'
    )
    if icon:
        return episode.do(f'click the "{icon}" icon in the row {quote(sender)}')
    episode.do(f"click {quote(sender)}")
    if receiver:
        episode.do('click "Forward"', f'type {quote(receiver)} into the "to" field')
    else:
        episode.do('click "Reply"', f"type {quote(reply)} into the text area")
    episode.do('click "Send"')


@template("social-media")
def post_action(episode: Episode, page: Observation) -> None:
    user, action = page.find(r'For the user (@\S+), click on the "(.+)" button')
    if action.lower() not in page.names("clickable"):
        episode.do(f'click "More" in the row {quote(user)}')
    # The menu names the user after some of its actions.
    label = f"{action} {user}" if action in ("Mute", "Block") else action
    episode.do(f"click {quote(label)} in the row {quote(user)}")


@template("social-media-all", "social-media-some")
def posts_action(episode: Episode, page: Observation) -> None:
    action, amount, user = page.find(r'Click the "(\w+)" button on (\w+) posts? by (@\S+)')
    posts = [place for place, author in enumerate(page.all(r"^\s+- .*(@\S+)"), 1) if author == user]
    for post in posts if amount == "all" else posts[: int(amount)]:
        episode.do(f'click the {nth(post)} "{action}" icon')
    episode.do(SUBMIT)


@template("search-engine")
def search_result(episode: Episode, page: Observation) -> None:
    words, place = page.find(r'enter "(.+?)" and press "Search", then find and click the (\d+)')
    episode.do(f"type {quote(words)} into the textbox", 'click the "Search" button')
    pages, index = divmod(int(place) - 1, len(episode.look().all(r"^\s*(https?://)")))
    episode.do(*['click the ">" link'] * pages, f"click the {nth(index + 1)} link")


@template("phone-book")
def contact(episode: Episode, page: Observation) -> None:
    name, detail = page.find(r"Find (\S+) in the contact book and click on their (\w+)")
    while page.find(r"# (.+)") != (name,):
        episode.do('click the ">" link')
        page = episode.look()
    episode.do(f'click the link next to "{detail.capitalize()}:"')


@template("order-food")
def food(episode: Episode, page: Observation) -> None:
    named, amount, kind = page.find(r"Order (?:one of each item: (.+)|(\d+) items that (?:are|contain|have) (\S+))")
    if named:
        dishes = [dish.strip() for dish in named.split(",")]
    else:
        dishes = [page.find(rf'- (.+)\n.*image "{re.escape(kind)}"')[0]] * int(amount)
    episode.do(*(f'click "+" in the row {quote(dish)}' for dish in dishes), 'click "Order!"')


def book_best(episode: Episode, page: Observation, best: str) -> None:
    if best in ("cheapest", "most expensive"):
        measures = [int(price) for price in page.all(r'button "Book[^"]* \$(\d+)"')]
    else:
        lengths = re.findall(r"(\d+)h (\d+)m", page.text)
        measures = [int(hours) * 60 + int(minutes) for hours, minutes in lengths]
    chosen = measures.index(min(measures) if best in ("cheapest", "shortest") else max(measures))
    episode.do(f"click {[button for button in page.controls('button') if 'Book' in button.name][chosen].ref}")


@template("buy-ticket")
def ticket(episode: Episode, page: Observation) -> None:
    book_best(episode, page, page.find(r"ticket with the (.+) (?:cost|duration)")[0])


@template("book-flight")
def flight(episode: Episode, page: Observation) -> None:
    best, origin, destination, date = page.find(r"Book the (.+) one-way flight from: (.+) to: (.+) on (\S+)\.")
    for field, place in (('the "From" field', origin), ('the "To" field', destination)):
        episode.do(f"type {quote(place)} into {field}")
        # The sentence gives an airport by its code or by its town.
        offered = episode.look().names("clickable")
        fitting = [name for name in offered if name.endswith(f"({place})") or name.startswith(f"{place} (")]
        episode.do(f"click {quote((fitting or offered)[0])}")
    pick_date(episode, 'the "Departure Date" field', date)
    episode.do('click the "Search" button')
    book_best(episode, episode.look(), best)
