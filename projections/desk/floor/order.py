"""Which of the things that a judge said answer which, and so in what order they are played."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from ledger.errors import Refused
from projections.desk.floor.situation import Attacks, Circumstance, Play, Reply, Said, Summons, Uses


class Episode(Struct):
    """One play with all that answers it, each by its place among what was said."""

    at: int
    # Each chain's links. An effect that answers nothing is the first link of its own episode.
    chains: list[list[int]] = []
    remarks: list[int] = []

    @property
    def links(self) -> list[int]:
        return [link for chain in self.chains for link in chain]


def episodes(said: Sequence[Said], *, has_chains: bool) -> list[Episode]:
    answers = defaultdict[int | None, list[int]](list)
    for at, each in enumerate(said):
        if isinstance(each, Play):
            to = each.responds_to if isinstance(each, Uses) else None
            if to is not None and not (to < len(said) and isinstance(said[to], Attacks | Summons | Uses)):
                raise Refused("only an attack, a Summon or an effect can be responded to")
            answers[to].append(at)

    def chain(link: int) -> list[int]:
        return [link, *(each for answer in answers[link] for each in chain(answer))]

    found = []
    for at in answers[None]:
        chains: list[list[int]] = []
        for link in [at] if isinstance(said[at], Uses) else answers[at]:
            use = said[link]
            assert isinstance(use, Uses)
            then = [each for each in chains if getattr(said[each[0]], "when", None) == use.when]
            if then and not use.apart:
                then[-1] += chain(link)
            else:
                chains.append(chain(link))
        found.append(Episode(at, chains if has_chains else [[link] for each in chains for link in each]))
    if sum(map(len, answers.values())) != len({at for each in found for at in (each.at, *each.links)}):
        raise Refused("those effects respond to each other in a circle")
    for at, each in enumerate(said):
        if isinstance(each, Reply) and not isinstance(each, Circumstance | Play):
            _subject(found, said, at, each).remarks.append(at)
    return found


def _subject(found: list[Episode], said: Sequence[Said], at: int, remark: Reply) -> Episode:
    """The play that it names, or else the last before it. A question about a trigger is only that play's aftermath."""
    named = [each for each in found if remark.responds_to in (each.at, *each.links)]
    earlier = [each for each in found if each.at < at and not getattr(said[each.at], "trigger", "")]
    if not (named or earlier):
        raise Refused("first say what happened: the attack or the effect that this is about")
    return (named or earlier)[-1]
