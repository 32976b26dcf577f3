"""A shop, with each kind of field for which the admin has a widget of its own."""

from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return str(self.name)


class Tag(Named):
    pass


class Customer(Named):
    email = models.EmailField()
    phone = models.CharField(max_length=20, blank=True)
    billing_address = models.TextField(blank=True)
    shipping_address = models.TextField(blank=True)
    born = models.DateField(null=True, blank=True)
    newsletter = models.BooleanField(default=False)


class Product(Named):
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.PositiveIntegerField(default=0)
    size = models.CharField(max_length=1, choices=[("s", "Small"), ("m", "Medium"), ("l", "Large")], default="m")
    tags = models.ManyToManyField(Tag, blank=True)
    available_from = models.DateField(null=True, blank=True)
    available_until = models.DateField(null=True, blank=True)
    website = models.URLField(blank=True)
    photo = models.FileField(blank=True)


class Order(Named):
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    placed = models.DateTimeField()
    status = models.CharField(max_length=4, choices=[("open", "Open"), ("paid", "Paid"), ("sent", "Sent")])
    notes = models.TextField(blank=True)


class Line(models.Model):
    order = models.ForeignKey(Order, on_delete=models.CASCADE)
    product = models.ForeignKey(Product, on_delete=models.CASCADE)
    quantity = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return str(self.product)
