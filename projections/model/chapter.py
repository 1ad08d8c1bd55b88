"""Collects the texts of the rules, each of which is written in the module that applies it."""


class Chapter:
    """One module's rules, in our own words, and in the order in which the rulebook lists them."""

    def __init__(self, usual_source: str) -> None:
        self.usual_source = usual_source
        self.rules: dict[str, tuple[str, str, str]] = {}

    def rule(self, rule_id: str, title: str, text: str, source: str | None = None) -> str:
        """Adds a rule. Gives its id, for the constant by which verdicts and findings cite it."""
        self.rules[rule_id] = (title, source or self.usual_source, text)
        return rule_id
