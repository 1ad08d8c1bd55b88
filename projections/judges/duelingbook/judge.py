"""The judge of a manual simulator's record, which never says "destroy".

It infers a cause only from a strong sign, answers `unknown` on a weak one, and never finds an error.
"""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FACE_DOWN, FIELD, GONE, MONSTER_ZONES
from projections.judges.duelingbook.clues import PAUSE_SECONDS, STRONG_SECONDS, DeclaredEffect, is_one_shot, is_spent
from projections.judges.duelingbook.effects import MoveExplanation
from projections.judges.duelingbook.figures import Odds, bearing_on
from projections.judges.duelingbook.guesses import Guesses
from projections.judges.duelingbook.watcher import Watcher
from projections.model.card import Card
from projections.model.record_rules import UNKNOWN
from projections.model.verdicts import CardVerdict, Reason, Sign
from projections.rules.ygo import battle, destruction, mechanics

_USED = "the record does not say whether it was destroyed or had simply been used"
_PILES = {"hand": "hand", "deck": "Deck"}
_LEFT_AS = {
    "tribute": "Tributed for",
    "send": "sent away by",
    "banish": "banished by",
    "discard": "discarded for",
}
_NO_CAUSE = "the record does not say whether it was destroyed, Tributed, used as a cost or sent"


class DuelingBookJudge(Watcher):
    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        fight = self.fight
        if fight and card is fight.target and not _stays_secret(card, move):
            fight.unseen = False
        self.review.left_as.pop(card.id, None)
        self.revocable = self.unflipped = False
        if fight and card in (fight.attacker, fight.target) and not fight.left:
            self.odds = Odds.of(self.leads, fight.attacker, fight.target)
        if move.how == "detach":
            self.review.left_as[card.id] = self.because("it was detached as an Xyz Material")
        if not _could_be_destruction(move) or self.board.result or card.zone not in (*FIELD, "hand", "deck"):
            return None
        if verdict := self._by_battle(card):
            return verdict
        accounts = self.effects.accounts(card, move, self.second)
        negated = [each for each in accounts if each.destroys and self.effects.negation(each.activation)]
        if accounts := [each for each in accounts if each not in negated]:
            if not is_spent(card) or not card.on_field:
                return self._by_text(card, move, accounts)
            if aimed := [each for each in accounts if each.singles_out or each.removal.part.on_all]:
                return self._by_text(card, move, aimed)
        verdict = self._by_guess(card, move)
        if negated and not (verdict or is_spent(card)):
            return self._despite_negation(card, negated[0])
        self.unflipped = not verdict and is_one_shot(card) and card.face_down and card.on_field
        return verdict

    # Strong signs

    def _by_battle(self, card: Card) -> CardVerdict | None:
        fight = self.fight
        if not (fight and fight.outcome and fight.plainly_lost_by(card)):
            return None
        left = self.because("it left the field with nothing activated since the attack")
        verdict = fight.outcome.verdict(card.id, *fight.story(self.board, card), left, basis="inferred")
        return replace(verdict, sign="figures")

    def _by_text(self, card: Card, move: ev.CardMoved, accounts: list[MoveExplanation]) -> CardVerdict | None:
        first = accounts[0]
        activation, removal = first.activation, first.removal
        # A player who points at it will know that it has lost its protection.
        if first.destroys and not first.pointed and (guard := self.effects.protection(first, card)):
            story = [*self.effects.story(first, card), self.because(f"its own text says: “{guard.text}”")]
            return self._unknown(story, "the record does not say whether that was negated, or it left in another way")
        sure = len(activation.uses) == 1 and activation.player == card.controller
        rivals = [each for each in accounts if _is_rival(first, each, move)]
        if not rivals:
            self.effects.settle(first, self.number)
        if not first.destroys and not rivals:
            if removal.how in _LEFT_AS and len(activation.uses) == 1:
                name = self.board.name(activation.card.id, shown=True)
                self.review.left_as[card.id] = self.because(f"it seems to have been {_LEFT_AS[removal.how]} {name}")
            return None
        story = self.effects.story(first, card)
        if rivals:
            others = self.effects.story(rivals[0], card)
            return self._unknown([*story, *others], "either could have moved it, and the record does not say which did")
        if removal.is_unclear and not first.pointed:
            return self._unknown(story)
        if removal.hedged and (is_spent(card) or not card.on_field):
            return self._unknown(story, _USED)
        oddly_banished = move.to == "banished" and not (removal.banishes or removal.part.on_all)
        if oddly_banished and not any(self.leads.in_play("banishes-instead", turns=2)):
            return self._unknown(story, "it was banished, and nothing shows why a destroyed card would be")
        self.revocable = not (first.pointed or removal.that or sure)
        return self._by_effect(card, activation, story, first.sign)

    def _by_effect(self, card: Card, activation: DeclaredEffect, story: list[Reason], sign: Sign) -> CardVerdict:
        reasons = (*story, self.because(f"it then left the {'field' if card.on_field else _PILES[card.zone]}"))
        verdict = destruction.by_effect(activation.card.id, activation.player, *reasons, basis="inferred")
        verdict = replace(verdict, sign=sign)
        if (fight := self.fight) and not fight.left and card in (fight.attacker, fight.target):
            return battle.effect_in_battle(verdict, fight.story(self.board, card)[0], *reasons)
        return verdict

    def _by_likely_battle(self, card: Card) -> CardVerdict | None:
        """A battler left that can have lost, by the texts in play, and no text accounts for it in another way."""
        fight = self.fight
        if not fight or fight.left or fight.unseen or card not in (fight.attacker, fight.target):
            return None
        foe = fight.target if card is fight.attacker else fight.attacker
        since = [each.card for each in self.effects.open if each.event > fight.event]
        known = (each for each in (card, foe, *since) if each.printed.kind != "token")
        if not all(map(self.leads.is_read, known)) or bearing_on(self.leads, "destroys", card, loose_since=self.number):
            return None
        # A change that was activated in this battle is meant for a battler, even if nobody pointed at one.
        odds = Odds.of(self.leads, fight.attacker, fight.target, loose_since=fight.event)
        both = (*odds.attack.leads, *odds.defence.leads)
        changes = list({(each.source, each.part.text): each for each in both}.values())
        if not odds.may_lose(card) or not (fight.loses(card.id) or changes or fight.outcome is None):
            return None
        story = fight.story(self.board, card)
        for lead in () if fight.loses(card.id) else changes[:2]:
            name, event = self.board.name(lead.source.id, shown=True), lead.link.activated if lead.link else fight.event
            story.append(Reason(event, f"{name} can change the figures: “{lead.part.text}”"))
        story.append(self.because("it then left the field, and no effect that was activated accounts for that"))
        rule = battle.AGAINST_DEFENSE if fight.target.position in battle.DEFENDING else battle.LOWER_ATK
        rule = fight.outcome.rule if fight.outcome and fight.loses(card.id) else rule
        return CardVerdict("battle", rule, tuple(story), (foe.id,), foe.controller, "inferred", sign="battled")

    def _by_guess(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        guesses = Guesses(self.board, self.effects.open, self.second)
        if not card.on_field:
            signs = guesses.in_hand(card) if card.zone == "hand" else []
            return self._unknown(signs) if signs else None
        if is_spent(card):
            signs = guesses.answered(card)
            return self._unknown(signs, _USED) if signs else None
        if destroyer := guesses.destroyer(card, move):
            return self._by_effect(card, destroyer, destroyer.story(self.board, card), "pointed")
        signs = guesses.on_the_field(card, move)
        if not signs and (verdict := self._by_likely_battle(card)):
            return verdict
        signs = [*self._battle_signs(card), *signs]
        if not signs and (verdict := self._by_lost_equip(card)):
            return verdict
        signs = signs or self._other_signs(card, move)
        return self._unknown(signs) if signs else None

    def _by_lost_equip(self, card: Card) -> CardVerdict | None:
        equip = self.equips.get(card.id)
        if not (equip and equip.lost) or self.second - equip.lost[1] > PAUSE_SECONDS:
            return None
        verdict = mechanics.lost_equip(self.board, equip.monster, equip.pointed, equip.lost[0], "inferred")
        return replace(verdict, sign="equip")

    # Weak signs

    def _unknown(self, signs: list[Reason], doubt: str = _NO_CAUSE) -> CardVerdict:
        return CardVerdict("unknown", UNKNOWN, (*signs, self.because(doubt)), basis="inferred")

    def _despite_negation(self, card: Card, account: MoveExplanation) -> CardVerdict:
        story = self.effects.story(account, card)
        if answer := self.effects.negation(account.activation):
            name = self.board.name(answer.card.id, shown=True)
            story.append(Reason(answer.event, f"{name} was activated in answer, and can negate that"))
        return self._unknown(story, "the record does not say whether that effect still resolved")

    def _battle_signs(self, card: Card) -> list[Reason]:
        fight = self.fight
        if fight and fight.explains(card):
            story = fight.story(self.board, card)
            if fight.disturbed:
                name = self.board.name(fight.disturbed.card.id, shown=True)
                story.append(Reason(fight.disturbed.event, f"{name} was activated, which may have changed the battle"))
            elif fight.loses(card.id):
                story.append(self.because("the other monster left first, so the battle may not have taken place"))
            elif fight.outcome and not fight.unseen:
                story.append(self.because("those figures do not destroy it, but changes to them are rarely entered"))
            return story
        if fight := self.overdue.get(card.id):
            return [*fight.story(self.board, card), self.because("it left only after play had moved on")]
        return []

    def _other_signs(self, card: Card, move: ev.CardMoved) -> list[Reason]:
        if move.to == "banished":
            return []
        if (pointed := self.singled_out.get(card.id)) and self.second - pointed[1] <= STRONG_SECONDS:
            return [Reason(pointed[0], "the opponent pointed at it, without declaring an effect")]
        if self.board.phase == "battle" and card.zone in MONSTER_ZONES and not self.effects.open:
            return [self.because("it left in the Battle Phase, where an attack may have gone undeclared")]
        if card.printed.kind == "equip" and not card.face_down:
            return [self.because("it is an Equip Spell, and those are destroyed when their monster leaves")]
        options = self.rules.options
        if card.zone == "field" and (options["field-spells"] == "shared" or options["field-replace"] == "destroy"):
            return [self.because("it is a Field Spell, and under these rules a new one destroys the old")]
        return []


def _is_rival(first: MoveExplanation, other: MoveExplanation, move: ev.CardMoved) -> bool:
    """Whether another account is as good, and would give another verdict."""
    if first.singles_out != other.singles_out or (move.to == "banished" and first.removal.banishes):
        return False
    if other.activation is first.activation:
        return other.use is not first.use and other.destroys != first.destroys
    opposed = other.activation.player != first.activation.player
    return first.destroys and other.destroys and opposed and not first.singles_out


def _could_be_destruction(move: ev.CardMoved) -> bool:
    """Where destroyed cards go: the Graveyard, or what takes its place."""
    if move.how != "move":
        return False
    if move.to == "extra":
        return move.position == "face-up"
    return move.to in ("graveyard", GONE) or (move.to == "banished" and move.position != "set")


def _stays_secret(card: Card, move: ev.CardMoved) -> bool:
    if move.to in FIELD:
        return (move.position or card.position) in FACE_DOWN
    return move.position in FACE_DOWN or (move.to in ("hand", "deck", "extra") and move.position is None)
