"""Enters what a log by name says, as a judge would: by tapping the floor call's own buttons and filling its forms."""

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import SQUARES
from projections.desk.floor.labels import place_name
from projections.desk.floor.retelling import TIMINGS
from tests.cli.web.floor.phone import Phone, label, words

PLAYERS = ("Player 1", "Player 2")
# A log tells its board whole, and its monsters came in the usual way.
WHOLE = ("There is no ", "All of ", "Normal Summoned", "Played", *(f"{way} Summoned" for way in ("Ritual", "Fusion")))
WHOLE += tuple(f"{way} Summoned" for way in ("Synchro", "Xyz", "Link"))


class Entering:
    def __init__(self, browser, match, result):
        """`result` is the log's audit. It is asked only which effect a refused line meant, as a player would say."""
        self.entries, self.result = match.entries, result
        self.phone = Phone(browser, f"/floor?rules={match.opened.rules}")
        # The floor call's id for each card of the log.
        self.ids = {}
        # A monster that a log declares was made with no materials.
        effects = (each for entry in self.entries for each in getattr(entry.event, "effects", ()))
        self.about_materials = [each.text for each in effects if fx.Related("used-for", fx.THIS) in fx.parts_of(each)]
        self.has_chains = match.opened.rules != "zx"
        for number, entry in enumerate(self.entries, 1):
            if isinstance(entry.event, ev.CardDeclared) and not entry.added:
                self.put(entry.event, self.entries[number].event.printing)
        for statement in (entry.statement for entry in self.entries if entry.statement):
            self.play(statement)
        while self.answer_what_a_log_implies(is_over=True):
            pass

    def link(self, card):
        return self.phone.page.select_one(f'a[href$="card={self.ids[card]}"]')

    def name(self, card):
        return words(self.link(card).b)

    def put(self, card, printing):
        phone, owner, called = self.phone, PLAYERS[card.owner], str(printing.code or printing.number)
        self.ids[card.card] = f"card{len(self.ids) + 1}"
        if card.zone in SQUARES:
            phone.tap(f"Add a card on {card.zone}").search("Its name or number", called)
            where = f"{owner}'s"
        else:
            phone.search(f"Add a card for {owner}", called)
            by_position = {"attack": "Attack", "defense": "Defense", "set": "Set", "face-up": "Face-up"}
            where = by_position.get(card.position) if card.zone[1:].isdigit() or card.zone == "field" else None
            where = where or {"graveyard": "GY"}.get(card.zone, place_name(card.zone))
        quick = phone.find(f"{card.name}: {where}")
        phone.tap(quick or phone.page.select_one(".found button"))
        if quick and not card.damage:
            return
        phone.tap(self.link(card.card)).tap(next(each for each in phone.offered() if "place" in each))
        if card.zone in SQUARES:
            phone.fill(Damage=str(card.damage))
        elif card.host:
            host = phone.page.select_one(f'[name="said/under"] [value={self.ids[card.host]}]')
            phone.fill(Where="On the field", Its_position="The usual one", It_is_a_material=words(host))
        else:
            place = "On the field" if card.position and card.zone not in ("resource",) else place_name(card.zone)
            phone.fill(Where=place, Its_position="The usual one", **{"It_is_equipped": "No"} if self.has_chains else {})
        assert phone.status == 200, phone.text

    def play(self, statement):
        phone = self.phone
        match statement:
            case st.Turn():
                phone.tap(f"It is {PLAYERS[statement.player]}'s turn")
            case st.Attack():
                target = self.name(statement.target) if statement.target else f"{PLAYERS[statement.player]} directly"
                phone.tap(self.link(statement.attacker)).tap(f"Attacks {target}")
                if not self.has_chains and (allow := phone.find("It can: the judge allows it")):
                    # A log only notes a Z/X that attacks in Sleep or beyond its Range.
                    phone.tap(allow)
                for each in statement.effects:
                    self.chain(each, (TIMINGS[each.when].capitalize(), f"In a new chain {TIMINGS[each.when]}"))
            case fx.Summon():
                self.summon(statement)
            case st.Use() | st.Chain() if statement.answers:
                self.summon(statement.answers[0])
                self.chain(statement, ("As it would be Summoned", "In response to the Summon"))
            case _:
                self.chain(statement, ("Use it", "After that"))

    def summon(self, summon):
        phone, (card,) = self.phone, summon.cards.cards
        using = [self.name(each) for each in fx.ids_in(summon.materials.cards)] if summon.materials else []
        phone.tap(self.link(card))
        if not self.has_chains:
            phone.tap("Is played…").tap(summon.to)
        elif using:
            phone.tap("Is Summoned with Tributes or materials…").fill(tick=using)
        else:
            phone.tap("Is Normal Summoned")

    def chain(self, stated, moments):
        links = stated.links if isinstance(stated, st.Chain) else (stated,)
        for link in links:
            self.use(link, moments)
            moments = ("In response to ",)
        left = {link: [*link.choosing, *(() if self.has_chains else link.chosen)] for link in links}
        while any(self.choose(link, left[link]) for link in reversed(links)) or self.answer_what_a_log_implies():
            pass

    def use(self, use, moments):
        phone, name = self.phone, self.name(use.card)
        if use.printed == "trigger":
            effects = phone.tap(self.link(use.card)).page.select(".effect")
            phone.tap(
                next(button for each in effects if (button := phone.find("Only ask whether its trigger is met", each)))
            )
            return
        phone.tap(self.link(use.card))
        effect = self.effect_meant(use)
        buttons = effect.select("button")
        at_that_moment = [each for each in buttons if label(each).lower().startswith(tuple(map(str.lower, moments)))]
        phone.tap(next(iter(at_that_moment), None) or phone.find("Rule that it cannot", effect))
        for start, cards in (("Its cost", use.paying), ("It targets", use.chosen)):
            if question := self.question(name, start):
                self.pick(question, cards)

    def effect_meant(self, use):
        own = [
            each.event
            for each in self.entries
            if each.place == use.line and getattr(each.event, "card", "") == use.card
        ]
        started = next((each for each in own if isinstance(each, ev.Activated | ev.EffectStarted)), None)
        effects = self.phone.page.select(".effect")
        if started and started.number:
            heading = f"Effect {started.number}" + f", bullet {started.option}" * bool(started.option)
            return next(each for each in effects if each["aria-label"] == heading)
        findings = [each for each in self.result.findings if self.entries[each.event - 1].place == use.line]
        quoted = [" ".join(q.text.split()) for each in findings for reason in each.reasons for q in reason.quotes]
        meant = (each for each in effects if words(each.p) in quoted or (started and each["aria-label"] == "Its play"))
        return next(meant, effects[0])

    def question(self, name, start=""):
        for each in self.phone.questions:
            heading = each.select_one("h2, summary")
            if heading.small and words(heading.small) == name and label(heading).startswith(start):
                return each
        return None

    def pick(self, question, cards):
        """Gives the cards that it took."""
        phone, names = self.phone, {self.name(card): card for card in cards}
        boxes = [words(each) for each in question.select("label:has([type=checkbox])")]
        if ticked := [each for each in names if each in boxes]:
            before = phone.address
            for count in range(len(ticked), 0, -1):
                if phone.fill(question, tick=ticked[:count]).status == 200:
                    return [names[each] for each in ticked[:count]]
                question = phone.open(before).questions[0] if count == 1 else _untick(question)
        fitting = [each for name in names for each in question.select("button:not(.misfit)") if label(each) == name]
        if button := next(iter(fitting or [e for e in question.select(".misfit") if label(e) in names][:1]), None):
            phone.tap(button)
            return [names[label(button)]]
        way_out = ("There is no ", "No card")
        if button := next(
            (e for start in way_out for e in question.select("button") if label(e).startswith(start)), None
        ):
            phone.tap(button)
        return []

    def choose(self, use, left):
        """Answers its next question on resolution, with the log's cards that are `left`. False if none can be."""
        phone, name = self.phone, self.name(use.card)
        question, before = self.question(name), phone.address
        if not question:
            return False
        asked = label(question.select_one("h2, summary"))
        if asked.startswith("How is its"):
            phone.fill(question, **{self.name(card): str(share) for card, share in use.shares})
        elif asked.startswith(("Is this done", "Which of these")):
            self.branch(name, question, left)
        elif not asked.endswith("?") and not asked.startswith(
            ("Its cost", "It targets", "It asks", "It acts", "This ")
        ):
            for card in self.pick(question, left):
                left.remove(card)
        return phone.address != before

    def branch(self, name, question, left):
        """An optional part or a bullet is meant if it has a use for one of the log's cards."""
        phone, before, names = self.phone, self.phone.address, {self.name(card) for card in left}
        places = {card: words(self.link(card).small) for card in left}
        for button in question.select("button") if left else ():
            phone.tap(button)
            following = self.question(name)
            offered = {label(each) for each in following.select("button:not(.misfit), label")} if following else set()
            if names & offered:
                return
            if moved := [card for card in left if words(self.link(card).small) != places[card]]:
                left[:] = [card for card in left if card not in moved]
                return
            phone.open(before)
        if phone.find("No", question):
            phone.tap("No", question)

    def answer_what_a_log_implies(self, *, is_over=False):
        """Answers one such question. False if there is none."""
        phone = self.phone
        for question in phone.questions:
            asked = label(question.select_one("h2, summary"))
            if button := next((each for each in question.select("button") if label(each).startswith(WHOLE)), None):
                return phone.tap(button)
            if asked.startswith(("How many materials", "How many counters")):
                return phone.fill(question, **{asked.split()[2].title(): "0"})
            if asked.startswith("Which card is it on the field for"):
                return phone.tap("No card", question)
            if asked.startswith("This effect is mandatory") and is_over:
                return phone.tap("Leave it out of this call", question)
            if asked.startswith("Is this used to save"):
                return phone.tap("No", question)
            if any(text in words(question) for text in self.about_materials) and "It changes nothing" in words(
                question
            ):
                return phone.tap("It changes nothing here", question)
            if asked.startswith("How much life"):
                return phone.fill(question)
        return False


def _untick(question):
    for box in question.select("[checked]"):
        del box["checked"]
    return question
