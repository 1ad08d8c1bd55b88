"""The page of any match, played or only reported, and the words that a signed page ends with."""

from markupsafe import escape

from ledger.events import Match
from ledger.names import player_names
from ledger.proof.receipts import signer_name
from ledger.proof.signatures import Signature
from projections.exports.page import summary
from projections.exports.page.markup import render
from projections.exports.page.replay_page import ReplayPage
from projections.exports.page.tournament import meeting_of
from projections.exports.publication import Publication
from projections.formats.registry import format_of
from projections.model.disputes import penalties
from projections.model.moments import clock, event_number
from projections.reports.views import View


def render_page(
    match: Match, view: View | None = None, *, anonymised: bool = False, at: int | str | None = None
) -> str:
    """One self-contained HTML file. A replay opens at event `at`, or else on what matters most."""
    if format_of(match.opened).has_play:
        return ReplayPage(match, view, anonymised=anonymised).page(at=None if at is None else event_number(match, at))
    return reported_page(Publication(match, view, anonymised=anonymised), anonymised=anonymised)


def reported_page(shown: Publication, *, anonymised: bool, index: str | None = None) -> str:
    result, names = shown.audit, player_names(shown.audit.players)
    return render(
        "reported.html",
        ("base", "index"),
        (),
        audit=result,
        meeting=meeting_of(shown.match, result),
        story=[told for told in shown.story[1:] if told.type != "withheld"],
        penalties=penalties(shown.match.entries),
        names=names,
        summary=summary,
        publication=summary.publication(shown.view, names, anonymised=anonymised),
        head="" if shown.label else shown.match.head,
        index=index,
    )


def with_signature_shown(page: str, signature: Signature) -> str:
    by = f" by <bdi>{escape(signature.signer)}</bdi>" * (signature.signer != signer_name(""))
    said = f"<p>Signed{by} at {clock(signature.time)}. "
    said += "To check that, give this file to <code>matchledger verify</code>. "
    said += "Download it from a link, since a browser’s “Save page” changes it.</p>"
    if len(signature.matches) == 1 and signature.matches[0].head not in page:
        (only,) = signature.matches
        said += f"<p>Chain head after event {only.events}: <code>{only.head}</code></p>"
    before, end, after = page.rpartition("</body>")
    return f'{before}<footer id="signed">{said}</footer>\n{end}{after.rstrip()}\n'
