"""The table of templates, and the steps and targets that several of them share."""

from collections.abc import Callable

from ..episode import Episode, Observation, nth

# It is given the episode and the first observation, which holds the sentence.
Template = Callable[[Episode, Observation], None]
TEMPLATES: dict[str, Template] = {}
SUBMIT = 'click the "Submit" button'


def template(*tasks: str) -> Callable[[Template], Template]:
    def register(function: Template) -> Template:
        TEMPLATES.update(dict.fromkeys(tasks, function))
        return function

    return register


def one_line_field(page: Observation) -> str:
    """The first text field that is not a text area."""
    one_line = ["multiline" not in field.state for field in page.controls("textbox")]
    return f"the {nth(one_line.index(True) + 1)} text field"
