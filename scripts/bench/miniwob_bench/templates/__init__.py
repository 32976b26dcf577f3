"""For each task, how its sentence and Tiller's observations become plain steps."""

from . import apps, choosing, clicking, dragging, writing
from .registry import TEMPLATES

__all__ = ["TEMPLATES", "apps", "choosing", "clicking", "dragging", "writing"]
