"""What becomes of damage to a player, in the official order."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.events import effects as fx
from ledger.events.words import Threat
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.rules.abilities import Active, Hit, in_force
from projections.rules.game import RuleSet
from projections.rules.outlook import within
from projections.rules.ygo.battle import DEFENDING, OCG_DIGEST

Shield = Active[fx.DamageChange]

CHAPTER = Chapter(f"{OCG_DIGEST}, after Konami's FAQ 23822")
DAMAGE_ORDER = CHAPTER.rule(
    "ygo-damage-order",
    "Changes to damage",
    "Changes to damage apply in this order: doubled piercing; both players take it; the other player takes it too, "
    "or instead; it counts as effect damage; it becomes a gain; it becomes 0; it is halved; it is doubled; it becomes "
    "a fixed amount; damage above or below a figure is not taken. Damage is passed to the other player only once. "
    "Several halvings count as one, and so do several doublings. Of several fixed amounts, the lowest counts. "
    "Under prevented-damage=stopped, as in the Edison rulings, damage that would become 0 is not passed on.",
)


class DamageShare(Struct, frozen=True):
    """Damage on its way to one player. A player who is passed the other's damage has two of these."""

    player: int
    amount: int
    threat: Threat
    gain: int = 0


def damage_to_players(
    board: Board, rules: RuleSet, player: int, dealt: int, dealer: Card | None, threat: Threat
) -> list[Hit]:
    """What each player takes of the damage that is dealt to `player`."""
    changes = _Changes(board, dealer, in_battle=threat == "battle")
    shares = [DamageShare(player, max(dealt, 0), threat)]
    if changes.doubles_piercing(shares[0]):
        shares = [DamageShare(player, 2 * dealt, threat)]
    if changes.apply("both", shares[0]):
        shares.append(replace(shares[0], player=1 - player))
    if rules.options["prevented-damage"] == "stopped":
        shares = [changes.unless_prevented(share) for share in shares]
    shares = [changes.taken(passed) for share in shares for passed in changes.passed_on(share)]
    hits = []
    for seat in dict.fromkeys(share.player for share in shares):
        own = [share for share in shares if share.player == seat]
        amount, gain = min(sum(share.amount for share in own), limits.FIGURE), sum(share.gain for share in own)
        hits.append(Hit(None, seat, dealt, amount, gain=gain, reflected=seat != player and threat == "effect"))
    return [*hits[:-1], replace(hits[-1], shields=tuple(changes.used))]


def gain_hurts(board: Board, player: int, amount: int, giver: Card | None) -> Shield | None:
    """What turns the life that this player would gain into effect damage."""
    shields = (each for each in in_force(board, fx.DamageChange) if each.ability.change == "hurt")
    return next(
        (e for e in shields if _concerns(e, giver, []) and _reaches(e, DamageShare(player, amount, "effect"))), None
    )


class _Changes:
    def __init__(self, board: Board, dealer: Card | None, *, in_battle: bool) -> None:
        battle = board.battle if in_battle else None
        fighters = [board.cards[card] for card in (battle.attacker, battle.target) if card] if battle else []
        self.shields = [each for each in in_force(board, fx.DamageChange) if _concerns(each, dealer, fighters)]
        pierces = len(fighters) == 2 and fighters[0] is dealer and fighters[1].position in DEFENDING
        self.piercing = piercing(board, fighters[0]) if pierces else []
        self.used: dict[ev.AbilityUsed, None] = {}

    def apply(self, step: str, share: DamageShare) -> list[fx.DamageChange]:
        """The abilities of this step that apply to the share. Each counts as used."""
        found = [each for each in self.shields if _step(each.ability) == step and _reaches(each, share)]
        self.used |= dict.fromkeys(each.use(None) for each in found)
        return [each.ability for each in found]

    def doubles_piercing(self, share: DamageShare) -> bool:
        sources = [each.source for each in self.piercing]
        own = [s for s in self.shields if s.source in sources and _spells_out_double_piercing(s) and _reaches(s, share)]
        self.shields = [each for each in self.shields if not any(each is other for other in own)]
        self.used |= dict.fromkeys(each.use(None) for each in own)
        return bool(own) or any(each.ability.doubled for each in self.piercing)

    def unless_prevented(self, share: DamageShare) -> DamageShare:
        could_pass = any(_step(each.ability) in ("reflect", "share") and _reaches(each, share) for each in self.shields)
        return replace(share, amount=0) if could_pass and self.apply("zero", share) else share

    def passed_on(self, share: DamageShare) -> Iterator[DamageShare]:
        other = replace(share, player=1 - share.player)
        if self.apply("reflect", share):
            yield other
        else:
            yield from (share, other) if self.apply("share", share) else (share,)

    def taken(self, share: DamageShare) -> DamageShare:
        if self.apply("as-effect", share):
            share = replace(share, threat="effect")
        if self.apply("gain", share):
            return replace(share, amount=0, gain=share.amount)
        if self.apply("zero", share):
            return replace(share, amount=0)
        halved, doubled = bool(self.apply("halve", share)), bool(self.apply("double", share))
        if halved != doubled:
            # Half a point is rounded up.
            share = replace(share, amount=share.amount * 2 if doubled else (share.amount + 1) // 2)
        if fixed := self.apply("fix", share):
            share = replace(share, amount=min(each.amount for each in fixed))
        return replace(share, amount=0) if self.apply("threshold", share) else share


def _spells_out_double_piercing(each: Shield) -> bool:
    """Beside `piercing`, `double ... if self battling` is how logs say it that have no `double piercing`."""
    shield, condition = each.ability, each.ability.condition
    in_its_battles = isinstance(condition, fx.Exists) and set(fx.terms(condition.cards)) == {
        fx.THIS,
        fx.Status("battling"),
    }
    return _step(shield) == "double" and in_its_battles and not (shield.involving or shield.dealer)


def _step(shield: fx.DamageChange) -> str:
    if shield.change:
        return "both" if shield.change == "share" and shield.player == "both" else shield.change
    if shield.times:
        return "double"
    return "zero" if shield.least is None and shield.most is None else "threshold"


def _concerns(each: Shield, dealer: Card | None, fighters: list[Card]) -> bool:
    shield = each.ability
    if shield.involving and not any(each.outlook.fits(shield.involving, card) for card in fighters):
        return False
    if shield.dealer and not (dealer and each.outlook.fits(shield.dealer, dealer)):
        return False
    return shield.cards is None and each.has_uses(shield.uses, None)


def _reaches(each: Shield, share: DamageShare) -> bool:
    shield = each.ability
    reached = share.player in each.outlook.seats(shield.player)
    applies = share.amount > 0 and share.threat in shield.threats and within(share.amount, shield.least, shield.most)
    return reached and applies


def piercing(board: Board, attacker: Card) -> list[Active[fx.Pierce]]:
    return [each for each in in_force(board, fx.Pierce) if each.covers(each.ability.cards, attacker)]
