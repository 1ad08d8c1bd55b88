"""The battles of an engine's replay: who lost, and which cards explain whatever the figures do not."""

from collections.abc import Iterable

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FACE_DOWN, FIELD, MONSTER_ZONES
from projections.judges.edopro.fight import STATS, Fight, made_up_of, outcomes
from projections.judges.edopro.figure_sources import FigureSources
from projections.judges.effect_parts import EffectPart
from projections.judges.leads import Lead, Leads, is_in_its_row
from projections.judges.notebook import Notebook
from projections.judges.replay_text import Question
from projections.model import wording
from projections.model.battles import Battler, BattleReport
from projections.model.card import Card, CardRef
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.ygo.battle import BATTLE_DAMAGE, MARKED
from projections.rules.ygo.special_cases import PROTECTION, SUBSTITUTION


class Battles:
    def __init__(self, notes: Notebook, leads: Leads, shares: FigureSources, reports: list[BattleReport]) -> None:
        self.notes, self.board, self.leads, self.shares, self.reports = notes, notes.board, leads, shares, reports
        self.fight: Fight | None = None
        self.shown: list[tuple[int, ev.ProtectionShown]] = []
        # What was face-up at damage calculation, and where. By the battle's end some of it has left.
        self._in_play: list[tuple[Card, str]] = []
        self._piercers: list[Lead] = []
        # The event that declared the attack.
        self._attack = 0

    def calculate(self, *, hurts: bool) -> None:
        """`hurts` says that battle damage will follow."""
        board, shown = self.board, self.shown
        self.fight, self.shown = None, []
        if not board.battle:
            return
        attacker = board.cards[board.battle.attacker]
        target = board.cards[board.battle.target] if board.battle.target else None
        if not (results := outcomes(self.notes.rules, attacker, target)):
            return
        fight = self.fight = Fight(results, self.notes.number, shown, (attacker, target))
        self._attack = board.battle.event
        self._in_play = [(card, card.zone) for card in board.field.values() if card.position not in FACE_DOWN]
        first = results[0]
        pierces = hurts and first.target and first.target.stat == "DEF" and any(each.losers for each in results)
        self._piercers = self.leads.about("pierces", attacker) if pierces else []
        defender = self._battler(target) if target else None
        self.reports.append(BattleReport(fight.event, self.notes.entry.place, self._battler(attacker), defender))
        if attacker.modifiers or (target and target.modifiers):
            self._explain_figures(fight)

    def _explain_figures(self, fight: Fight) -> None:
        board = self.board
        for fighter in dict.fromkeys(side for each in fight.outcomes for side in (each.attacker, each.target) if side):
            card, stat = board.cards[fighter.card], STATS[fighter.stat]
            if shares := self.shares.of(card, stat):
                fight.figures += (Reason(fight.event, made_up_of(board, card, stat, shares)),)

    def _battler(self, card: Card) -> Battler:
        battler = Battler(self.board.ref(card.id, shown=True))
        if card.modifiers:
            battler.atk = self._refs(share.source for share in self.shares.of(card, "atk"))
            battler.defense = self._refs(share.source for share in self.shares.of(card, "def"))
        return battler

    def _refs(self, cards: Iterable[str | None]) -> tuple[CardRef, ...]:
        return tuple(self.board.ref(card, shown=True) for card in dict.fromkeys(cards) if card)

    def says(self, *questions: Question) -> Reason | None:
        """A card that was in play at damage calculation, or had lately resolved, and whose text can do one of these."""
        for question in questions:
            for card, zone in self._in_play:
                for part in self.leads.parts(card, question, activated=False):
                    if is_in_its_row(card, zone, part):
                        return self._quote(Lead(card, part, card.controller))
            if lead := next(self.leads.lingering(question, turns=2), None):
                return self._quote(lead)
        return None

    def other_figures(self, fight: Fight) -> Reason | None:
        """What could have made this battle use other figures than those on record."""
        leads = self.leads
        found = [
            lead
            for lead in leads.in_play("battle-figures")
            if lead.source.id in fight.battlers or not (leads.text(lead.source).stays and _needs_its_card(lead.part))
            if not lead.link or lead.link.started > self._attack or not _is_for_one_battle(lead.part)
        ]
        for lead in leads.lingering("copies"):
            copied = (self.board.cards[card] for card in (lead.link.targets if lead.link else ()))
            if lead.source.id in fight.battlers and any(leads.parts(card, "battle-figures") for card in copied):
                found.append(lead)
        if found:
            return self._quote(found[0])
        # With no text to go by, an effect is an excuse only if the battle shows that other figures did count.
        if not fight.fits_other_figures(self.notes.rules):
            return None
        for link in reversed(leads.resolved):
            source = self.board.cards[link.card]
            if self._attack < link.started < fight.event and link.traceless and not leads.is_read(source):
                name = self.board.name(link.card, shown=True)
                return Reason(
                    link.started, f"the effect of {name}, whose text is not stored, changed nothing on record"
                )
        return None

    def _quote(self, lead: Lead) -> Reason:
        event = lead.link.started if lead.link else self.fight.event if self.fight else self.notes.number
        return Reason(event, f'{self.board.name(lead.source.id, shown=True)} says "{lead.part.text}"')

    def moves(
        self, fight: Fight, card: Card, move: ev.CardMoved, verdict: CardVerdict | None, *, in_chain: bool
    ) -> None:
        notes = self.notes
        if card.id not in fight.present:
            by_rule = move.how == "rule" or (verdict and (verdict.by == "rule" or verdict.sign == "tie"))
            if not (in_chain or move.to in FIELD or by_rule):
                fight.price = fight.price or notes.because(f"{self.board.name(card.id)} was given up outside any chain")
        elif move.to not in MONSTER_ZONES:
            fight.present.remove(card.id)
            if verdict:
                fight.destroyed.add(card.id)
            elif fight.lost(card.id):
                left = notes.because("it left the field before the end of the Damage Step, and not as destroyed")
                notes.escape(card.id, MARKED, fight.compared(self.board, card.id), left)

    def close(self, cut_short: str | None = None, shown: tuple[int, ...] = ()) -> None:
        """`shown` are the passcodes that the engine flashed as the battle ended."""
        if not (fight := self.fight):
            return
        for card in map(self.board.cards.__getitem__, fight.battlers):
            # A judge's correction can have moved it.
            if card.id in fight.present and card.zone in MONSTER_ZONES:
                self._stayed(fight, card, cut_short, shown)
            if not fight.disputed:
                self._check_mark(fight, card.id)
        if not (fight.disputed or (cut_short and not any(fight.damage)) or fight.is_plain_damage()):
            self._check_damage(fight)
        self.fight = None

    def _check_damage(self, fight: Fight) -> None:
        pierced = fight.is_piercing_damage()
        if pierced and (source := _the_one(self._piercers)):
            self.reports[-1].attacker.piercing = self._refs([source.source.id])
            self._tell(fight, Reason(fight.event, f"the damage was piercing: {self._quote(source).text}"))
        elif (
            excuse := (pierced and self.says("pierces", "copies"))
            or self.says("battle-damage")
            or self.other_figures(fight)
        ):
            self._tell(fight, Reason(fight.event, f"the damage was not what the figures give, and {excuse.text}"))
        else:
            message = fight.odd_damage(self.board, self.notes.rules)
            reasons = [Reason(fight.event, "damage was calculated")]
            self.notes.find("note", "battle-damage", BATTLE_DAMAGE, message, reasons=reasons, event=fight.event)

    def _tell(self, fight: Fight, reason: Reason) -> None:
        """Adds what is known only at the battle's end to the verdict on its loser."""
        for card in fight.destroyed:
            if (fate := self.notes.fates.get(card)) and fate.by == "battle":
                fate.reasons += (reason,)

    def _stayed(self, fight: Fight, card: Card, cut_short: str | None, shown: tuple[int, ...]) -> None:
        notes, rule = self.notes, fight.outcomes[0].rule
        lost = fight.surely_lost(card.id)
        if not (lost or notes.explains):
            notes.escape(card.id, rule)
            return
        compared = fight.compared(self.board, card.id)
        facts = (*fight.figures, compared)
        if not lost:
            notes.escape(card.id, rule, *facts)
        elif cut_short and not fight.shown:
            notes.escape(card.id, MARKED, *facts, notes.because(cut_short))
        elif protection := self._protection(fight, card, shown):
            notes.escape(card.id, SUBSTITUTION if fight.price and not fight.shown else PROTECTION, *facts, *protection)
        elif fight.price:
            instead = notes.because("it stayed, as it would if that was the price of saving it")
            notes.escape(card.id, SUBSTITUTION, *facts, fight.price, instead)
        elif other := self.other_figures(fight):
            notes.escape(card.id, rule, *facts, other)
        else:
            untold = notes.because("it stayed, and the replay does not record what kept it")
            notes.escape(card.id, PROTECTION, *facts, untold)
            if not fight.disputed:
                message = (
                    f"{self.board.name(card.id)} lost the battle and stayed: {compared.text}. "
                    "Check for a protection, which a replay need not record."
                )
                notes.find("note", "loser-stayed", rule, message, card=card.id, reasons=(compared, untold))

    def _protection(self, fight: Fight, card: Card, shown: tuple[int, ...]) -> list[Reason]:
        """What kept a loser. The engine's flash names a passcode, and the texts tell which copy, or stand in for it."""
        board, found = self.board, self.leads.about("protects", card, turns=2)
        before = [each.code for _, each in fight.shown]
        # After damage calculation the engine flashes only what saves a monster that it has counted as destroyed.
        codes = (shown if card.id in fight.marked else ()) or before
        flashed = [lead for lead in found if lead.source.printed.code in codes]
        reasons = [each for each in (fight.protection(board) or fight.price,) if each]
        if codes and not flashed:
            own = [card] if card.printed.code in codes else []
            users = own or [c for c in board.cards.values() if c.printed.code in codes and c.arrived_by]
            users.sort(key=lambda user: (not user.on_field, user.controller != card.controller, -user.arrived))
            if len({user.printed.code for user in users}) == 1:
                self._credit(fight, card, users[0])
            if codes != before:
                name = board.name(users[0].id, shown=True) if users else codes[0]
                reasons.append(self.notes.because(f"the engine showed {name} as the battle ended"))
            return reasons
        paid = [lead for lead in found if _has_a_price(lead.part) == bool(fight.price)]
        if not flashed and any(lead.part.is_unknown for lead in paid) and self.other_figures(fight):
            # It may not have lost at all, which is likelier than that unread words kept it.
            paid = [lead for lead in paid if not lead.part.is_unknown]
        if not (fitting := flashed or paid):
            return reasons if fight.shown else []
        if one := _the_one(fitting):
            self._credit(fight, card, one.source)
            return [*reasons, self._quote(one)]
        names = wording.listing(dict.fromkeys(board.name(lead.source.id, shown=True) for lead in fitting), "or")
        return [*reasons, self.notes.because(f"by their texts, {names} could have kept it")]

    def _credit(self, fight: Fight, card: Card, protector: Card) -> None:
        report = self.reports[-1]
        battler = report.attacker if card.id == fight.outcomes[0].attacker.card else report.target
        if battler and card.id in fight.marked:
            battler.saved_by = self._refs([protector.id])
        elif battler:
            battler.protection = self._refs([protector.id])

    def _check_mark(self, fight: Fight, card: str) -> None:
        fate = self.notes.fates.get(card)
        if card in fight.marked and not fight.lost(card):
            said = "counted {} as destroyed at damage calculation, but it did not lose"
        elif card not in fight.marked and card in fight.destroyed and fate and fate.by == "battle":
            said = "did not count {} as destroyed at damage calculation, but it lost"
        else:
            return
        if not self.other_figures(fight):
            compared = fight.compared(self.board, card)
            message = f"The engine {said.format(self.board.name(card))}: {compared.text}."
            rule = fight.outcomes[0].rule
            self.notes.find("note", "wrong-cause", rule, message, card=card, reasons=(compared,), event=fight.event)


def _needs_its_card(part: EffectPart) -> bool:
    """It is about its own card's battles."""
    return any(fx.find(fx.This, (part.cards, part.conditions, part.effect.triggers, part.effect.condition)))


def _is_for_one_battle(part: EffectPart) -> bool:
    in_a_battle = (each for each in fx.find(fx.Moment, part.effect.triggers) if each.step)
    return any(in_a_battle) or any(each.lasts == "battle" for each in fx.find(fx.Grant, part.effect.body))


def _has_a_price(part: EffectPart) -> bool:
    return isinstance(part.node, fx.Save) or part.bears_on("substitution")


def _the_one(leads: list[Lead]) -> Lead | None:
    """Copies of one card count as one."""
    return leads[0] if len({lead.source.printed.code for lead in leads}) == 1 else None
