"""The judge of an engine's replay, which is complete for figures, positions and moves, but not for continuous effects.

It lists what the engine destroyed, and nothing else. The facts check its cause, and a disagreement is a finding.
"""

from weakref import proxy

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD, MONSTER_ZONES
from projections.judges.edopro import causes
from projections.judges.edopro.battles import Battles
from projections.judges.edopro.causes import Scene
from projections.judges.edopro.fight import Fight
from projections.judges.edopro.figure_sources import FigureSources
from projections.judges.edopro.foresight import Foresight
from projections.judges.edopro.suspects import Inquiry
from projections.judges.judge import UNPLAYED, Judge
from projections.judges.leads import Leads, ReplayLink
from projections.judges.notebook import NeededRepair
from projections.model.battles import BattleReport, History
from projections.model.board import Battle, Board
from projections.model.card import Card
from projections.model.handlers import handlers
from projections.model.line_of_play import Line
from projections.model.verdicts import CardVerdict, Reason, Severity
from projections.rules.game import RuleSet
from projections.rules.ygo.battle import LOWER_ATK
from projections.rules.ygo.mechanics import MECHANIC


class EdoproJudge(Judge):
    ENDS_ACTIONS = False

    def __init__(self, rules: RuleSet, board: Board) -> None:
        self.reports: list[BattleReport] = []
        # Only kept if it is asked for. An audit itself needs the sources of a figure only up to the card's last battle.
        self.history: History | None = None
        self._ahead = Foresight()
        super().__init__(rules, board)

    def new_game(self) -> None:
        super().new_game()
        self.leads = Leads(self.board, by_engine=True)
        self.shares = FigureSources(self.leads)
        # With no cycle, a match is freed as soon as it is judged, which makes an audit of many much quicker.
        self.battles = Battles(proxy(self), self.leads, self.shares, self.reports)
        self.links: dict[int | None, ReplayLink] = {}
        # The link that is resolving, and the latest one to end, with the event of its end.
        self.link: ReplayLink | None = None
        self.ended: tuple[ReplayLink, int] | None = None
        # The start of the latest phase or effect. An equip that has stayed past one did not depend on its monster.
        self.step = 0
        self.chosen = self.invoked = -1
        # The latest battle, if a monster left it in the Damage Step and the record has no damage calculation.
        self.deserted: Battle | None = None

    def watch(self, entries: Line) -> None:
        self._ahead.read(entries)
        super().watch(entries)

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        if card.zone in FIELD or move.to in FIELD or move.how == "destroy" or self.board.battle or self.battles.fight:
            Judge._before_move(self, move)
        else:
            # Most moves go from pile to pile between battles, and need no verdict.
            if card.zone in UNPLAYED:
                self.fates[card.id] = None
            self.leads.ties.pop(card.id, None)

    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        fight, battle, verdict = self.battles.fight, self.board.battle, None
        if move.how == "destroy":
            verdict = self._verdict(card, self._scene(card))
        elif fight or card.lost:
            self._check_departure(card, move)
        if fight:
            self.battles.moves(fight, card, move, verdict, in_chain=bool(self.links))
        elif battle and battle.target and battle.step != "declaration" and card.id in (battle.attacker, battle.target):
            self.deserted = battle
        self.leads.moves(self.number, card, move, self.link)
        return verdict

    def _check_departure(self, card: Card, move: ev.CardMoved) -> None:
        as_a_price = self.chosen == self.number - 1
        if causes.could_be_destruction(move) and not as_a_price and (due := self._scene(card).derived()):
            self._disagree(card, due, "The engine does not call this a destruction", by_rule=move.how == "rule")

    def _live(self) -> ReplayLink | None:
        return self.link if self.link and not self.link.negated else None

    def _scene(self, card: Card) -> Scene:
        board, fight, scene = self.board, self.battles.fight, Scene(self.number)
        battle, effect = board.battle, board.effect
        if fight and card.id in fight.present:
            # Losers leave once every chain has ended, unless an effect made them battle as it resolved.
            due = not self.links or bool(effect and board.effect_event < fight.event)
            if not (lost := fight.lost(card.id)):
                scene.in_battle = fight.compared(board, card.id)
                scene.held = scene.in_battle if due else None
            else:
                story = lost[0].story(board, card.id, fight.event)
                scene.in_battle = story[-1]
                scene.lost_to = board.ref(fight.outcomes[0].sides(card.id)[1].card, shown=True)
                scene.by_battle = fight.verdict(board, card, story) if due else None
                if scene.by_battle and effect:
                    scene.by_battle = replace(scene.by_battle, basis="recorded")
        elif battle and not (battle.broken or fight) and card.id in (battle.attacker, battle.target):
            early = Reason(battle.event, "it was in a battle that had not reached damage calculation")
            scene.in_battle = early if card.zone in MONSTER_ZONES else None
        if card.lost and card.lost[1] > self.step and not card.face_down and card.face_up_since < card.equipped_at:
            scene.by_lost_equip = causes.lost_equip_verdict(board, card, *card.lost, link_is_live=bool(self._live()))
        return scene

    def _verdict(self, card: Card, scene: Scene) -> CardVerdict:
        claimed, said = self._ahead.claims.get((self.entry.action, card.id), (0, None))
        claim = said.call.by if said else ()
        word = (Reason(claimed, f"the engine says that it was destroyed {causes.worded(claim)}"),) if claim else ()
        if verdict := causes.from_the_facts(scene, claim, word):
            return verdict
        if claim == ("battle",):
            return self._without_a_loss(card, scene, word)
        if "effect" in claim or (self._live() and not claim):
            verdict = self._by_effect(card, scene, word, said.shown if said else None)
        elif claim:
            verdict = causes.by_mechanic(scene, word, maintenance=self.invoked == self.number - 1)
        else:
            verdict = causes.on_its_word(None, MECHANIC, self.because("no battle was ending, and no link resolving"))
        # A text that would do this explains the engine's word. That a link was resolving does not.
        by_text = verdict.sign != "link" and any(
            self.leads.is_read(self.board.cards[each]) for each in verdict.sources + verdict.candidates
        )
        if (due := scene.derived()) and not by_text:
            self._disagree(card, due, f"The engine says {causes.worded(claim)}", by_rule=verdict.by == "rule")
        return verdict

    def _by_effect(self, card: Card, scene: Scene, word: tuple[Reason, ...], shown: int | None) -> CardVerdict:
        inquiry, live = Inquiry(self.leads, card, self.number, shown), self._live()
        if self.chosen == self.number - 1:
            return causes.as_substitute(self.board, self.number, inquiry.substitutions())
        no_link = self.because("no chain link was resolving")
        if negated := None if live else self.link:
            name = self.board.name(negated.card, shown=True)
            no_link = Reason(negated.negated, f"the resolving chain link, of {name}, had been negated")
        return causes.by_effect(self.board, scene, inquiry.destroyers(live, negated), (no_link, *word))

    def _disagree(self, card: Card, due: CardVerdict, engine: str, *, by_rule: bool) -> None:
        """The facts alone would give `due`. That is a note, unless a card in play got there first by its text."""
        if due.by == "battle" and self.battles.says("limits" if by_rule else "removes"):
            return
        because = ", and ".join(reason.text for reason in due.reasons)
        message = (
            f"{engine}, but by the record {self.board.name(card.id)} was due to be destroyed "
            f"{causes.CAUSES[due.by]}: {because}. Something that a replay does not record may have got there first."
        )
        self.find("note", "wrong-cause", due.rule, message, card=card.id, reasons=due.reasons)

    def _without_a_loss(self, card: Card, scene: Scene, word: tuple[Reason, ...]) -> CardVerdict:
        """The engine says "by battle" of a card that lost none. Every battle is on record, so that is seldom sound."""
        fight, name = self.battles.fight, self.board.name(card.id)
        if fight and scene.held:
            return self._against_the_figures(fight, card, scene.held, word)
        if (battle := self.deserted) and card.id in (battle.attacker, battle.target):
            foe = self.board.cards[battle.attacker if card.id == battle.target else battle.target or ""]
            if foe.zone not in MONSTER_ZONES:
                return causes.by_a_foe_that_left(self.board, foe, 1 - card.controller, battle.event, word)
        verdict = causes.on_its_word(None, LOWER_ATK, self.because("no battle that it lost was ending"), *word)
        excuse = next(self.leads.lingering("battle-figures"), None)
        message = f"The engine says that {name} was destroyed by battle, but no battle that it lost was ending."
        self.find(
            "note" if excuse else "error", "wrong-cause", LOWER_ATK, message, card=card.id, reasons=verdict.reasons
        )
        return verdict

    def _against_the_figures(self, fight: Fight, card: Card, held: Reason, word: tuple[Reason, ...]) -> CardVerdict:
        fight.disputed = True
        outcome, excuse = fight.outcomes[0], self.battles.other_figures(fight)
        name, reasons = self.board.name(card.id), (*fight.figures, held, *word)
        severity: Severity = "note" if excuse else "error"
        if excuse:
            verdict = replace(outcome.verdict(card.id, *reasons, excuse, basis="recorded"), sign="engine")
            message = f"By the figures {name} would have survived: {held.text}. But {excuse.text}"
            message += "." * (not message.endswith('"'))
        else:
            verdict = causes.on_its_word(None, outcome.rule, *reasons)
            message = f"{name} should have survived the battle: {held.text}."
            if not all(self.leads.is_read(each) for each in self.board.field.values() if not each.face_down):
                message += " The match lacks some cards' text, so check that none makes a battle use other figures."
        finding = self.find(
            severity, "should-have-survived", outcome.rule, message, card=card.id, reasons=verdict.reasons
        )
        if not excuse:
            self.repairs.append(NeededRepair(finding, card.id, card.zone))
        return verdict

    def _after_chosen(self, event: ev.Chosen) -> None:
        self.chosen = self.number

    def _after_invoked(self, event: ev.MechanicInvoked) -> None:
        self.invoked = self.number

    def _after_phase_started(self, event: ev.PhaseStarted) -> None:
        self.step = self.number
        self.ended = self.deserted = None
        if self.leads.departures:
            self.leads.departures = []

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self.deserted = None

    def _after_activated(self, event: ev.Activated) -> None:
        self.links.pop(event.link, None)
        self.links[event.link] = ReplayLink(event.card, event.player, self.number)

    def _after_targeted(self, event: ev.Targeted) -> None:
        if link := self.link or next(reversed(self.links.values()), None):
            link.targeted, link.targets = self.number, link.targets + event.cards
            for card in event.cards:
                self.leads.tie(card, link)

    def _after_negated(self, event: ev.LinkNegated) -> None:
        if link := self.links.get(event.link):
            link.negated = self.number
            if link in self.leads.resolved[-1:]:
                self.leads.resolved.pop()

    def _after_effect_started(self, event: ev.EffectStarted) -> None:
        link = self.link = self.links.get(event.link) or ReplayLink(event.card, event.player, self.number)
        self.step, self.leads.departures = self.number, []
        link.started, link.turn = self.number, self.board.turn
        if not link.negated:
            self.leads.resolved.append(link)

    def _after_effect_ended(self, event: ev.EffectEnded) -> None:
        if link := self._live():
            link.traceless = link.started == self.number - 1
        self.ended, self.link = (link, self.number) if link else None, None

    def _after_chain_ended(self, event: ev.ChainEnded) -> None:
        self.links.clear()

    def _after_figure_changed(self, event: ev.ModifierStarted | ev.ModifierEnded) -> None:
        link = self._live()
        # The engine shows the figures right after a link, so nothing but other figures can lie between.
        if not link and self.ended and self.ended[1] == self.number - 1:
            link = self.ended[0]
            link.traceless, self.ended = False, (link, self.number)
        if self.history is not None:
            self.shares.changed(card := self.board.cards[event.card], event.stat, link)
            self.history.setdefault((card.id, event.stat), []).append((self.number, self.shares.of(card, event.stat)))
        elif self._ahead.last_battle.get(event.card, 0) > self.number:
            self.shares.changed(self.board.cards[event.card], event.stat, link)

    def _after_protection_shown(self, event: ev.ProtectionShown) -> None:
        self.battles.shown.append((self.number, event))

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        if event.step == "calculation":
            self.battles.calculate(hurts=self.number in self._ahead.hurting)

    def _after_marked(self, event: ev.Marked) -> None:
        if self.battles.fight:
            self.battles.fight.marked.add(event.card)

    def _after_life_changed(self, event: ev.LifeChanged) -> None:
        fight = self.battles.fight
        if fight and event.why == "battle":
            fight.damage[event.player] -= event.amount
        elif fight and event.why == "cost" and not self.links:
            fight.price = self.because(f"{self.board.player(event.player)} paid {-event.amount} LP")

    def _after_counters_changed(self, event: ev.CountersChanged) -> None:
        if self.battles.fight and not self.links:
            self.battles.fight.price = self.because(f"counters were taken from {self.board.name(event.card)}")

    def _after_battle_ended(self, event: ev.BattleEnded) -> None:
        self.battles.close(shown=event.shown)

    def _after_game_ended(self, event: ev.GameEnded) -> None:
        self.battles.close("the duel ended before the end of the Damage Step")

    def finish(self, *, mid_action: bool = False) -> None:
        self.battles.close("the record ends before the end of the Damage Step")
        super().finish(mid_action=mid_action)


EdoproJudge.BEFORE = Judge.BEFORE | handlers(EdoproJudge, "_before_")
EdoproJudge.AFTER = Judge.AFTER | handlers(EdoproJudge, "_after_")
