"""Days of play, as sheets and replays give them."""

from datetime import date


def on_other_days(first: str | None, second: str | None) -> bool:
    """A replay's clock may be in another time zone."""
    try:
        return bool(first and second and abs(date.fromisoformat(first) - date.fromisoformat(second)).days > 1)
    except ValueError:
        return False
