"""The verdicts and notes on real DuelingBook replays."""

from msgspec.structs import replace

from ledger import events as ev
from projections import audit
from tests.ledger.readers.duelingbook.test_real_replays import replays
from tests.shared import needs_shared

pytestmark = needs_shared


def damage_notes(entries):
    return sum(finding.kind == "battle-damage" for finding in audit(ev.Match("m", entries)).findings)


def plain_direct_hits(entries):
    """The places of the losses that follow a direct attack, and are its printed ATK."""
    atk, due = {}, None
    for index, entry in enumerate(entries):
        match entry.event:
            case ev.CardDeclared() as card:
                atk[card.card] = card.atk
            case ev.AttackDeclared(attacker=attacker, target=target):
                due = None if target else atk[attacker]
            case ev.LifeChanged(amount=amount):
                if -amount == due and due > 700:
                    yield index
                due = None
            case ev.TurnStarted() | ev.GameEnded() | ev.Activated():
                due = None


def test_most_listed_moves_have_a_cause_and_untouched_matches_get_few_notes():
    results = [audit(ev.Match(name, entries)) for name, (_, entries) in replays().items()]
    listed = sum(len(result.destructions) for result in results)
    assert listed > 250
    assert sum(result.unknown for result in results) < listed / 5
    findings = [finding for result in results for finding in result.findings]
    assert all(finding.severity == "note" for finding in findings)
    assert sum(finding.kind not in ("judge-call", "penalty") for finding in findings) < len(results) / 10


def test_a_direct_attack_that_cost_700_less_is_mostly_noticed():
    noticed = []
    for _, entries in replays().values():
        for index in plain_direct_hits(entries):
            entry, edited = entries[index], list(entries)
            edited[index] = replace(entry, event=replace(entry.event, amount=entry.event.amount + 700))
            noticed.append(damage_notes(edited) > damage_notes(entries))
    assert len(noticed) > 20
    assert sum(noticed) >= 0.7 * len(noticed)
