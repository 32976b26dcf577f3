"""A small library's catalogue."""

from django.db import models


class Author(models.Model):
    name = models.CharField(max_length=100)
    born = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return str(self.name)


class Publisher(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return str(self.name)


class Takings(models.Model):
    """A day's sales in the library's shop, as its supplier reports them."""

    day = models.DateField()
    total = models.DecimalField(max_digits=10, decimal_places=2)

    class Meta:
        verbose_name_plural = "takings"

    def __str__(self) -> str:
        return f"{self.day}: {self.total}"


class Book(models.Model):
    class Status(models.TextChoices):
        AVAILABLE = "available"
        ON_LOAN = "on_loan", "On loan"
        WITHDRAWN = "withdrawn"

    title = models.CharField(max_length=200)
    published = models.DateField()
    authors = models.ManyToManyField(Author)
    publisher = models.ForeignKey(Publisher, null=True, blank=True, on_delete=models.SET_NULL)
    status = models.CharField(max_length=20, choices=Status.choices, default=Status.AVAILABLE)
    copies = models.PositiveIntegerField(default=1)
    signed = models.BooleanField(default=False)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return str(self.title)
