// One game's turns and marks. Bookkeeping takes no room on it.

const games = runs(events, (event) => event.table.game);
let track = { game: null, stops: [] };

function drawGames(game) {
  if (games.length < 2) return;
  if (!byId("games").children.length) {
    for (const each of games) {
      const button = make("button", { type: "button" }, `Game ${each[0].table.game}`);
      button.onclick = () => jump((each.find((event) => event.table.turn) ?? each[0]).number);
      byId("games").append(button);
    }
  }
  games.forEach((each, index) => byId("games").children[index].setAttribute("aria-pressed", each === game));
}

function turnLink(turn) {
  const { table, number, rewound } = turn[0];
  const title = `${table.turn ? `Turn ${table.turn}` : "Before the first turn"}${rewound ? ", rewound" : ""}`;
  const link = make(
    "a",
    { href: `#e${number}`, title, "aria-label": title, tabindex: -1, class: classes(rewound && "rewound") },
    table.turn && make("span", {}, make("span", {}, "Turn "), String(table.turn)),
  );
  link.style.flexGrow = turn.length;
  return link;
}

function markLinks(event, index) {
  return event.marks.map((tone) => {
    const title = `${markName(tone, event)} at event ${event.number}: ${event.text}`;
    const link = make("a", { href: `#e${event.number}`, title, "aria-label": title, tabindex: -1 }, markOf(tone));
    link.classList.toggle("low", tone === "destruction");
    link.style.left = `${((index + 0.5) / track.stops.length) * 100}%`;
    return link;
  });
}

function drawTimeline(event) {
  const game = games.find((each) => each.at(-1).number >= event.number);
  if (game !== track.game) {
    track = { game, stops: game.filter((each, index) => !each.minor || !index) };
    drawGames(game);
    const turns = runs(track.stops, (each) => `${each.table.turn} ${Boolean(each.rewound)}`);
    byId("turns").replaceChildren(...turns.map(turnLink));
    byId("marks").replaceChildren(...track.stops.flatMap(markLinks));
    byId("scrubber").max = track.stops.length - 1;
  }
  const index = track.stops.findLastIndex((each) => each.number <= event.number);
  byId("scrubber").value = index;
  byId("scrubber").setAttribute("aria-valuetext", `Event ${event.number}`);
  byId("timeline").style.setProperty("--at", (index + 0.5) / track.stops.length);
  byId("timeline").style.setProperty("--stops", track.stops.length);
}

byId("scrubber").addEventListener("input", ({ target }) => jump(track.stops[target.value].number));
