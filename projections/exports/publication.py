"""A match as one audience may have it. Every format but the lossless one is made from this, and from nothing else."""

from collections.abc import Iterator
from functools import cached_property

import msgspec
from msgspec.structs import replace

from ledger.events import Match
from ledger.proof.archive import Heading
from ledger.version import FORMAT
from projections.hearing.audit import Audit
from projections.reports.hidden_cards import audit_for
from projections.reports.story import Told, history
from projections.reports.views import View


class Publication:
    def __init__(self, match: Match, view: View | None = None, *, anonymised: bool = False) -> None:
        self.match, self.view = match, view
        # What it leaves out; empty for the judge's own copy.
        self.label = ", ".join(filter(None, (str(view) if view else "", "anonymised" * anonymised)))

    @cached_property
    def story(self) -> list[Told]:
        return history(self.match, view=self.view)

    @cached_property
    def audit(self) -> Audit:
        result = audit_for(self.match, self.view)
        if self.label:
            result.file = ""
            # A step's key and time would tie a publication to the ledger that it came from.
            for dispute in result.disputes:
                for step in dispute.history:
                    step.step = replace(step.step, dispute=str(dispute.number), at="")
                dispute.decision = dispute.decision and replace(dispute.decision, dispute=str(dispute.number), at="")
        return result

    def lines(self) -> Iterator[bytes]:
        """The match as `jsonl`: a heading, each event as `log --json` has it, and the audit."""
        heading = Heading(FORMAT, self.match.id, len(self.story), publication=self.label)
        for value in (heading, *self.story, self.audit):
            yield msgspec.json.encode(value) + b"\n"
