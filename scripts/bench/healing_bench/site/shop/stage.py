"""The addresses, and a middleware that signs the visitor in and adds the benchmark's script."""

from typing import Callable

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import path

View = Callable[[HttpRequest], HttpResponse]

urlpatterns = [path("admin/", admin.site.urls)]


def staged(view: View) -> View:
    def answer(request: HttpRequest) -> HttpResponse:
        if "anonymous" not in request.GET:
            request.user = User.objects.get(username="admin")
        response = view(request)
        script = b'<script type="module" src="/static/bench/stage.js"></script></head>'
        response.content = response.content.replace(b"</head>", script, 1)
        return response

    return answer
