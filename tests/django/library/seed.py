"""The records that every fresh database starts with."""

from datetime import date

from django.contrib.auth.models import User

from .models import Author, Book, Publisher

BOOKS = [
    ("A Field Guide to Fog", date(2011, 4, 2), "Mira Okafor", "Harbour Press", Book.Status.AVAILABLE, 3),
    ("Bridges of the North", date(1998, 11, 20), "Tomas Lind", "Northlight", Book.Status.WITHDRAWN, 1),
    ("Clocks and Tides", date(2019, 6, 14), "Yuki Mori", "Harbour Press", Book.Status.ON_LOAN, 2),
    ("Drawing Maps by Hand", date(2005, 1, 31), "Ines Duarte", "Quarto House", Book.Status.AVAILABLE, 5),
    ("Engines of Salt", date(1987, 9, 9), "Tomas Lind", "Northlight", Book.Status.WITHDRAWN, 1),
    ("Ferries", date(2022, 3, 17), "Omar Haddad", "Quarto House", Book.Status.ON_LOAN, 4),
]


def seed() -> None:
    User.objects.create_superuser("admin", "admin@example.com", "open-sesame")
    for title, published, author, house, status, copies in BOOKS:
        publisher, _ = Publisher.objects.get_or_create(name=house)
        book = Book.objects.create(title=title, published=published, publisher=publisher, status=status, copies=copies)
        book.authors.add(Author.objects.get_or_create(name=author)[0])
