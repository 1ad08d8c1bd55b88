"""A message for a user, in parts, so that the command line, a page and the API can each word it their own way.

A plain `str` is right for everybody, and is shown as it is. To put a `Message` inside another, pass it as a part:
an f-string would keep only its text.
"""

from collections.abc import Callable

from msgspec import Struct


class Argument(Struct, frozen=True):
    """An argument of a use case, named within a sentence: a flag on the command line, and a field on a page."""

    name: str
    value: str = ""


class Needs(Argument, frozen=True):
    """The argument that would help. The sentence is whole without it, so a page only marks its field."""


class CommandTip(Struct, frozen=True):
    """A closing sentence that suggests a command. A page shows `on_page` instead, or nothing."""

    text: str
    on_page: str = ""


Part = str | Argument | CommandTip


class Message(str):
    """As a string it is worded for a program, with each argument's name in backticks."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> "Message":
        flat = tuple(each for part in parts for each in parts_of(part) if each)
        made = super().__new__(cls, compose(flat, lambda each: f"`{each.name} {each.value}".rstrip() + "`"))
        made.parts = flat
        return made

    def __getnewargs__(self) -> tuple[Part, ...]:  # type: ignore[override]
        return self.parts


def parts_of(text: Part) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Message) else (text,)


def arguments_in(text: str) -> list[str]:
    return [part.name for part in parts_of(text) if isinstance(part, Argument)]


def without_tips(text: str) -> str:
    """As a plain string, for storing."""
    return str(Message(*(part for part in parts_of(text) if not isinstance(part, CommandTip))))


def joined(separator: str, *texts: str) -> Message:
    """Like `str.join`, without the empty texts. A tip brings its own full stop."""
    parts: list[Part] = []
    for text in filter(None, texts):
        parts += [separator * (bool(parts) and not isinstance(parts_of(text)[0], CommandTip)), text]
    return Message(*parts)


def compose(parts: tuple[Part, ...], name: Callable[[Argument], str], *, on_page: bool = False) -> str:
    """The text, with each argument as the front end would `name` it."""
    text = ""
    for part in parts:
        if isinstance(part, Needs):
            text += "" if on_page else f" ({name(part)})"
        elif isinstance(part, Argument):
            text += name(part)
        elif isinstance(part, CommandTip):
            tip = compose(parts_of(part.on_page if on_page else part.text), name, on_page=on_page)
            text += ". " * bool(text and tip) + tip
        else:
            text += part
    return text
