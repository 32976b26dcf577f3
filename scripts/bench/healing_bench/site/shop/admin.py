"""The stock admin, with only options that both versions document."""

from django.contrib import admin

from .models import Customer, Line, Order, Product, Tag

admin.site.register(Tag)


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "newsletter"]
    list_editable = ["newsletter"]
    list_filter = ["newsletter"]
    search_fields = ["name"]


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "price", "stock", "size"]
    list_editable = ["stock"]
    list_filter = ["size", "tags"]
    search_fields = ["name"]
    filter_horizontal = ["tags"]
    radio_fields = {"size": admin.HORIZONTAL}


class LineInline(admin.TabularInline):
    model = Line
    extra = 1


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["name", "customer", "status", "placed"]
    list_filter = ["status", "customer"]
    search_fields = ["name"]
    date_hierarchy = "placed"
    autocomplete_fields = ["customer"]
    inlines = [LineInline]
