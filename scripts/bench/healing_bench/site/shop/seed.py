"""The records, with names that are easily mistaken for each other."""

from django.contrib.auth.models import Group, User
from django.utils.dateparse import parse_datetime

from .models import Customer, Line, Order, Product, Tag


def seed() -> None:
    User.objects.create_superuser("admin", "admin@example.com", "open-sesame")
    for name in ["ada", "adam", "ben"]:
        User.objects.create_user(name, f"{name}@example.com", "open-sesame")
    for name in ["Editors", "Senior editors", "Packers"]:
        Group.objects.create(name=name)
    for name in ["Garden", "Kitchen"]:
        Tag.objects.create(name=name)
    tools = ["Kettle", "Long ladder", "Extra long ladder", "Tile cutter", "Hedge trimmer"]
    products = [Product.objects.create(name=name, price=10 + 7 * at, stock=at) for at, name in enumerate(tools)]
    for at, name in enumerate(["Ada Moss", "Ada Ross", "Ben Ito", "Cy Dunn", "Cy Dunn Jr"]):
        customer = Customer.objects.create(name=name, email=f"customer{at}@example.com")
        placed = parse_datetime(f"2021-0{at % 3 + 1}-15T12:00:00")
        status = ["open", "paid", "sent"][at % 3]
        order = Order.objects.create(name=f"Order {2207 + at}", customer=customer, placed=placed, status=status)
        for product in products[at % 3 :][:2]:
            Line.objects.create(order=order, product=product)
