"""A finding as the page shows it: the claim in one sentence, and its chain of evidence as steps."""

import re
from collections.abc import Sequence

from msgspec import Struct

from projections import wording
from projections.story import Told
from projections.verdicts import Finding, Reason

_STEP = re.compile(r"(.+?) \((?:event )?(\d+)\)(; |\.|$)")


class Objection(Struct, frozen=True):
    finding: Finding
    text: str
    reasons: tuple[Reason, ...]

    @property
    def tone(self) -> str:
        return self.finding.severity if self.finding.stands else "settled"


def objection(finding: Finding, story: Sequence[Told]) -> Objection:
    """A message that does not carry its chain stays whole, and the log's own sentences are the steps."""
    told = tuple(Reason(event, story[event - 1].text) for event in finding.evidence)
    message = masked = finding.message
    # A card's name can hold a colon too.
    for name in sorted({card.name for e in (finding.event, *finding.evidence) for card in story[e - 1].cards}):
        masked = masked.replace(name, "_" * len(name))
    colon = masked.find(": ")
    reasons, position = [], colon + 2
    while colon >= 0 and (step := _STEP.match(message, position)):
        reasons.append(Reason(int(step[2]), step[1]))
        position = step.end()
        if step[3] != "; ":
            break
    if not reasons or {reason.event for reason in reasons} != set(finding.evidence):
        return Objection(finding, message, told)
    return Objection(finding, wording.stop(message[:colon]) + message[position:], tuple(reasons))
