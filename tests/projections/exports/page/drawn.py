"""Reads the board off a page, as it is drawn, and holds it against `board --json`."""

import os
import re
from collections import defaultdict

from ledger.events.words import FIELD, SQUARES
from ledger.store import Ledger
from projections.exports.page import render_page
from projections.formats.registry import format_of
from projections.intake.reader import read_matches
from projections.model.moments import as_of
from projections.reports.views import view_of
from tests.cli_runner import run_json
from tests.shared import SHARED

CARDS = [SHARED / "cards"] if SHARED.is_dir() else []
POSITIONS = {"set-attack": "Set, Attack", "face-up": "", None: ""}

READ_THE_BOARD = """() => {
  const all = (root, query) => [...root.querySelectorAll(query)];
  const text = (root, query) => root.querySelector(query)?.textContent ?? "";
  const figures = (card, query) => Object.fromEntries(
    all(card, ".figure").filter(f => text(f, query)).map(f => [f.dataset.stat, Number(text(f, query))]));
  const zones = {}, piles = {};
  for (const card of all(document, "#mat .card")) {
    (zones[card.parentElement.dataset.area] ??= []).push({
      id: card.dataset.id, name: text(card, ".name"), seat: card.matches(".seat-1") ? 1 : 0,
      position: text(card, ".position"), now: figures(card, "b"), printed: figures(card, ".printed span"),
      damage: parseInt(text(card, ".tag.damage")) || 0, materials: parseInt(text(card, ".tag.materials")) || 0,
      equips: parseInt(text(card, ".tag.equips")) || 0, counters: parseInt(text(card, ".tag.counters")) || 0,
    });
  }
  const sheet = document.querySelector("#sheet"), focused = document.activeElement;
  for (const pile of all(document, "[data-pile]:enabled")) {
    pile.click();
    piles[pile.dataset.pile] = [
      ...all(sheet, "li:not(.hint)").reverse().map(row => [row.dataset.id, text(row, ".name")]),
      ...Array(parseInt(text(sheet, "li.hint")) || 0).fill(["", "Hidden card"])];
  }
  document.querySelector("#close").click();
  focused.focus({preventScroll: true});
  return {zones, piles, life: [0, 1].map(seat => Number(text(document, `[data-seat="${seat}"] .life b`)))};
}"""
THE_MATTER = ["#controls", "#sentence", "#mat .trace.destroyed", "#verdict h3", "#verdict .said"]
# The queries that find something which is drawn outside the window, or outside a pane that it scrolls in.
OUT_OF_SIGHT = """(queries) => queries.filter((query) => {
  const element = [...document.querySelectorAll(query)].find((each) => each.checkVisibility());
  if (!element) return !query.includes(".trace");
  const {top, bottom} = element.getBoundingClientRect();
  const pane = element.parentElement.closest("#table, #verdicts, #now")?.getBoundingClientRect();
  return top < Math.max(0, pane?.top ?? 0) - 1 || bottom > Math.min(innerHeight, pane?.bottom ?? innerHeight) + 1;
})"""
TOO_SMALL_OR_CUT = """() => {
  const drawn = [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility());
  const small = drawn.filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12);
  const cut = [...document.querySelectorAll("html, #now, #table, #log, #verdicts, .card, .trace")].filter(
    (each) => each.scrollWidth > each.clientWidth || (each.matches(".card") && each.scrollHeight > each.clientHeight));
  return [...small, ...cut].map((each) => each.outerHTML.slice(0, 80));
}"""


def match_named(name):
    if os.path.isfile(name):
        return read_matches(name, cards=CARDS)[0]
    with Ledger("matchledger.db") as ledger:
        return ledger.read(name)


def page_of(name, view=None, known=None, **options):
    match = as_of(match_named(name), known)
    return render_page(match, view_of(match, view), **options)


def event_shown(page):
    return int(re.search(r"Event (\d+) of", page.text_content("#moment"))[1])


def assert_board(page, name, view=None):
    options = [word for path in CARDS for word in ("--cards", path)] + (["--view", view] if view else [])
    (board,) = run_json("board", name, "--at", event_shown(page), *options)
    assert page.evaluate(READ_THE_BOARD) == _expected(board, format_of(match_named(name).opened).written)


def _area(card):
    place, seat = card["place"], card["controller"]
    if place in ("m6", "m7"):
        return "left" if (place, seat) in (("m6", 0), ("m7", 1)) else "right"
    return place if place in SQUARES else f"{place}-{seat}"


def _expected(board, written):
    zones, piles, cards = defaultdict(list), defaultdict(list), board["cards"]
    for card in cards:
        name = "Hidden card" if card["hidden"] else card["name"]
        name = "Unknown card" if name == card["id"] and not written else name
        if card["place"] not in FIELD:
            if not card["host"]:
                piles[f"{card['controller']}:{card['place']}"].append([card["id"], name])
            continue
        battles = card["place"] in SQUARES or card["place"].startswith("m")
        now = {stat: card[stat] for stat in ("power", "atk", "def") if battles and card[stat] is not None}
        zones[_area(card)].append(
            {
                "id": card["id"],
                "name": name,
                "seat": card["controller"],
                "position": POSITIONS.get(card["position"], str(card["position"]).title()),
                "now": now,
                "printed": {s: card["printed"][s] for s in now if card["printed"][s] not in (None, now[s])},
                "damage": card["damage"],
                "materials": sum(other["host"] == card["id"] for other in cards),
                "equips": sum(other["equipped_to"] == card["id"] for other in cards),
                "counters": card["counters"],
            }
        )
    return {"zones": zones, "piles": piles, "life": board["life"]}
