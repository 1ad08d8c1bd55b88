"""Plays what a judge said happened, as a log's actions. Nothing here is ever text to be parsed."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Refused
from ledger.events import statements as st
from ledger.events.actions import Action, Remark
from ledger.messages import Needs
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor import situation as said
from projections.desk.floor import statements
from projections.desk.floor.order import Episode, episodes
from projections.desk.floor.picks import Watcher
from projections.desk.floor.setup import Setup
from projections.desk.floor.situation import Situation
from projections.judges.log.attacks import against_the_attack
from projections.model import wording
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Objection
from projections.referee import Referee


class Script:
    def __init__(
        self,
        situation: Situation,
        referee: Referee,
        late: Mapping[int, Action],
        moments: Collection[int] = (),
        *,
        as_claimed: bool = False,
    ) -> None:
        """The `late` cards come at their places. The effects on the lines `moments` are only looked at."""
        self.situation, self.said, self.as_claimed = situation, situation.said, as_claimed
        self.referee, self.board, self.game = referee, referee.board, referee.scribe.rules.game
        self.late, self.episodes = dict(late), episodes(self.said, has_chains=self.game.has_chains)
        unnamed = {at + 1: each.unnamed for at, each in situation.all(said.Uses).items()}
        self.watcher = referee.scribe.onlooker = Watcher(referee.scribe, moments, unnamed)
        self.refused: dict[int, Objection] = {}

    def run(self) -> None:
        for episode in self.episodes:
            self._bring_cards(max((episode.at, *episode.links)))
            for action in self._actions(episode):
                self.referee.play(action)
        self._bring_cards(len(self.said))
        self.refused |= {line - 1: each.objection for line, each in self.watcher.heard.items() if each.objection}
        for event, objection in self.referee.judge.trigger_lines.objections.items():
            if (place := self.referee.entries[event - 1].place) and event > self.situation.seen:
                self.refused.setdefault(place - 1, objection)

    def _bring_cards(self, before: int) -> None:
        for at in [at for at in self.late if at < before]:
            self.referee.play(self.late.pop(at))

    def _actions(self, episode: Episode) -> Iterator[Action]:
        board, each, line = self.board, self.said[episode.at], episode.at + 1
        is_refused = False
        if isinstance(each, said.Turn):
            Setup(self.situation, self.referee).begin_turn(st.Turn(each.player, line=line))
        elif isinstance(each, said.Attacks):
            attacker = board.cards[each.card]
            if attacker.controller != board.turn_player:
                Setup(self.situation, self.referee).begin_turn(st.Turn(attacker.controller))
            target = board.cards[each.target] if each.target else None
            if why := against_the_attack(self.referee.judge.logic, attacker, target):
                self.refused[episode.at] = Objection(POSSIBLE, why.text)
            elif not each.allowed and (doubt := self.referee.judge.logic.doubtful_attack(attacker, target)):
                self.refused[episode.at] = doubt
            is_refused = episode.at in self.refused and not (each.anyway and self.as_claimed and attacker.can_battle)
        plays = [] if is_refused else list(self._statements(episode))
        remarks = [
            Remark(at + 1, self._remark(self.said[at]))
            for at in episode.remarks
            if getattr(self.said[at], "is_used", True)
        ]
        kept = tuple(each for each in remarks if self.as_claimed or isinstance(each.event, ev.Chosen))
        for nth, statement in enumerate(plays, 1):
            yield Action(line, statement, remarks=kept if nth == len(plays) else ())

    def _statements(self, episode: Episode) -> Iterator[st.AnyStatement]:
        each, line = self.said[episode.at], episode.at + 1
        chains = [chain for links in episode.chains if (chain := self._chain(links))]
        if isinstance(each, said.Attacks):
            player = None if each.target else 1 - self.board.cards[each.card].controller
            yield st.Attack(each.card, each.target or None, player, tuple(chain for chain, _ in chains), line=line)
            return
        if isinstance(each, said.Summons):
            summon = statements.summon(each, self.board, self.game, line)
            first = next((pair for pair in chains if pair[1]), None)
            chains = [pair for pair in chains if pair is not first]
            yield replace(first[0], answers=(summon,)) if first else summon
        elif isinstance(each, said.Moves):
            yield statements.move(each, self.game, line)
        elif isinstance(each, said.NewPhase):
            yield st.NewPhase(each.phase, line=line)
        yield from (replace(chain, when="declaration") for chain, _ in chains)

    def _chain(self, places: list[int]) -> tuple[st.Use | st.Chain, bool] | None:
        """With whether it answers a Summon before that succeeds."""
        uses = {at: each for at in places if isinstance(each := self.said[at], said.Uses)}
        for at in (at for at, use in uses.items() if use.allowed is False):
            self.refused[at] = Objection(self.game.cites.condition, "the judge found that its condition was not met")
        links = [
            statements.use(use, self.board, self.game, at + 1, self._tokens(use.card))
            for at, use in uses.items()
            if use.allowed is not False
        ]
        if len(links) > limits.LINKS_IN_A_CHAIN:
            raise Refused(f"a chain can have at most {wording.count(limits.LINKS_IN_A_CHAIN, 'link')}")
        if not links:
            return None
        head, when = links[0], uses[places[0]].when
        is_no_link = head.printed != "effect" or head.lingering or head.line in self.watcher.moments
        alone = len(links) == 1 and (is_no_link or not self.game.has_chains)
        chain = head if alone else st.Chain(tuple(links), at_declaration=head.at_declaration, line=head.line)
        if when == "attempt":
            return chain, True
        negates = head.line not in self.watcher.moments and statements.negates_a_summon(head, self.board)
        return replace(chain, when=when), negates

    def _tokens(self, maker: str) -> Iterator[str]:
        """Named after their maker, so that a response which is added later leaves their ids as they are."""
        return (key for n in count(1) if (key := f"{maker}-token{n}") not in self.board.cards)

    def _remark(self, each: said.Said) -> ev.Chosen | ev.Claimed | ev.DamageClaimed:
        if isinstance(each, said.Saves):
            return ev.Chosen(each.price, each.card)
        if isinstance(each, said.Chooses):
            if not each.cards:
                raise Refused("tick the cards that were chosen", Needs("cards"))
            return ev.Chosen(each.cards)
        if isinstance(each, said.Took):
            if each.card and not VOCABULARIES[self.game.id].card_damage:
                raise Refused(f"cards take no damage in {self.game.title}")
            return ev.DamageClaimed(each.amount, each.card or None, None if each.card else each.player)
        assert isinstance(each, said.Ruled)
        return ev.Claimed(statements.call(each, self.game))
