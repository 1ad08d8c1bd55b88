// One game's turns and marks. Bookkeeping takes no room on it, and each mark takes room enough for a finger.

let track = { game: null, stops: [], cells: [] };

function drawGames(game) {
  if (games.length < 2) return;
  if (!byId("games").children.length) {
    for (const each of games) {
      const button = make("button", { type: "button" }, `Game ${each[0].table.game}`);
      button.onclick = () => go(stepTo(each.find((event) => event.table.turn) ?? each[0]));
      byId("games").append(button);
    }
  }
  games.forEach((each, index) => byId("games").children[index].setAttribute("aria-pressed", each === game));
}

function linkTo(event, title, kind, ...children) {
  return make("a", { href: `#e${event.number}`, class: kind, title, "aria-label": title, tabindex: -1 }, ...children);
}

function stopCell(event) {
  if (!event.marks.length) return make("span", { class: "stop" });
  const names = event.marks.map((tone) => markName(tone, event)).join(", ");
  return linkTo(event, `${names} at event ${event.number}: ${event.text}`, "stop", event.marks.map(markOf));
}

function turnColumn(turn) {
  const { table, rewound, lasts } = turn[0];
  const notes = `${lasts == null ? "" : `, ${duelTime(lasts)} long`}${rewound ? ", rewound" : ""}`;
  const title = `${table.turn ? `Turn ${table.turn}` : "Before the first turn"}${notes}`;
  const label = table.turn && make("span", {}, make("span", {}, "Turn "), String(table.turn));
  const stops = make("div", { class: "stops" }, turn.map(stopCell));
  const column = make("div", {}, stops, linkTo(turn[0], title, classes("turn", rewound && "rewound"), label));
  column.style.flexGrow = turn.length;
  return column;
}

function drawTimeline(event) {
  const game = games.find((each) => each.at(-1).number >= event.number);
  if (game !== track.game) {
    const stops = game.filter((each, index) => !each.minor || !index);
    const turns = runs(stops, (each) => `${each.table.turn} ${Boolean(each.rewound)}`);
    byId("track").replaceChildren(...turns.map(turnColumn));
    track = { game, stops, cells: every("#track .stop") };
    drawGames(game);
    byId("scrubber").max = stops.length - 1;
  }
  const index = track.stops.findLastIndex((each) => each.number <= event.number);
  byId("scrubber").value = index;
  byId("scrubber").setAttribute("aria-valuetext", `Event ${event.number}`);
  track.cells.forEach((cell, at) => cell.classList.toggle("here", at === index));
  reveal(track.cells[index], byId("track"));
}

byId("scrubber").addEventListener("input", ({ target }) => go(stepTo(track.stops[target.value])));
byId("scrubber").addEventListener("change", () => fillWindow());
