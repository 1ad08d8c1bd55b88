"""A floor call with twelve real cards: each kind of step, against the page of the match that the call is saved to."""

import statistics
import time

from tests.cli.web.floor.phone import Phone
from tests.cli.web.serving import command_serving
from tests.cli_runner import run

BOARD = {
    "Player 1": {
        **{"Stardust Dragon": "Attack", "Sangan": "Attack", "Thunder King Rai-Oh": "Attack"},
        **{"Mystical Space Typhoon": "Set", "Honest": "Hand", "Cyber Dragon": "GY"},
    },
    "Player 2": {
        **{"Giant Rat": "Defense", "Baronne de Fleur": "Attack", "Macro Cosmos": "Face-up"},
        **{"Sakuretsu Armor": "Set", "Infinite Impermanence": "Set", "Ash Blossom & Joyous Spring": "Hand"},
    },
}


def _seconds(request):
    began = time.perf_counter()
    request().raise_for_status()
    return time.perf_counter() - began


def steps(report, work, library, runs):
    run("cards", "add", library)
    with command_serving(work / "floor.db", "--no-browser") as served:
        phone = Phone(browser := served.browser("Sato", "judge"))
        for player, cards in BOARD.items():
            for name, where in cards.items():
                phone.add(player, name, where)
        phone.card("Thunder King Rai-Oh").tap("Attacks Giant Rat").card("Sakuretsu Armor").tap(
            "As the attack is declared"
        )
        phone.tap("Thunder King Rai-Oh", phone.questions[0])
        card = phone.card("Stardust Dragon").address
        button, form = phone.find("In response to Sakuretsu Armor"), phone.page.find("form", id="taps")
        sent = {"_csrf_token": form.input["value"], "tap": button["value"]}
        board = phone.tap(button).address
        phone.tap("Save").fill(tick=["It was played"], Player_1="Kai", Player_2="Mio")
        match = phone.tap("Open the match").address

        def tap(number):
            # Each is a new state, which has to be stored.
            life = sent["tap"].replace('[[{"said"', f'[[{{"life":[{8000 + number},8000],"said"', 1)
            return browser.post(form["action"], data=sent | {"tap": life})

        for name, request in {
            "a card's effects": lambda _: browser.get(card),
            "the board with its verdict": lambda _: browser.get(board),
            "a tap, with the board that it leads to": tap,
        }.items():
            times = [
                (_seconds(lambda n=n, ask=request: ask(n)), _seconds(lambda: browser.get(match))) for n in range(runs)
            ]
            step, page = map(statistics.median, zip(*times, strict=True))
            measured = f"{step * 1000:.1f} ms against {page * 1000:.1f} ms"
            report(f"A floor call with 12 cards: {name}, against the match page", measured, step / page, 2)
