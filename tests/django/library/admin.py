"""The stock admin, with only the options that its documentation describes."""

from django.contrib import admin

from .models import Author, Book, Publisher, Takings


@admin.register(Author)
class AuthorAdmin(admin.ModelAdmin):
    list_display = ["name", "born"]
    search_fields = ["name"]


@admin.register(Publisher)
class PublisherAdmin(admin.ModelAdmin):
    search_fields = ["name"]


@admin.register(Takings)
class TakingsAdmin(admin.ModelAdmin):
    list_display = ["day", "total"]


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    list_display = ["title", "published", "publisher", "status", "copies"]
    list_filter = ["status", "publisher"]
    search_fields = ["title"]
    filter_horizontal = ["authors"]
    autocomplete_fields = ["publisher"]
