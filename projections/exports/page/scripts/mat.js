// Draws the playmat after one event.

const matZones = [...document.querySelectorAll("#mat .zone")];
const keysOf = (zone) => zone.dataset.keys.split(" ");
const onTheMat = new Set(matZones.flatMap(keysOf));
for (const zone of matZones) zone.style.gridArea = zone.dataset.area;

function pileButton(key, event, before) {
  const cards = event.zones[key] ?? [];
  const [seat, place] = key.split(":");
  // A Z/X player's Life is known even where its cards are not on record.
  const sizeAt = (each) => (place === "life" ? each.table.life[seat] : (each.zones[key] ?? []).length);
  const size = sizeAt(event);
  const change = event.heading ? 0 : size - sizeAt(before);
  const seen = cards.filter((card) => !card.hidden).reverse();
  // The order of a Deck is not on record, so no card is shown as its top one.
  const preview = ["deck", "extra", "life", "dynamis"].includes(place) ? "" : seen.map(cardName).join(", ");
  const named = cards.some((card) => event.cards.includes(card.id));
  const button = make(
    "button",
    {
      type: "button",
      class: classes("stack", change ? "changed" : named && "named", !size && "empty"),
      "data-pile": key,
      disabled: !cards.length && "",
      "aria-label": `${record.players[seat]}’s ${placeName(place)}: ${plural(size, "card")}`,
    },
    make("span", { class: "label" }, placeName(place)),
    make("span", { class: "amount" }, make("b", {}, size || change ? String(size) : "–"), changeOf(change)),
    preview && make("span", { class: "preview" }, onTheMat.has(key) ? unbroken(preview) : preview),
  );
  button.onclick = () => openSheet(`${record.players[seat]}’s ${placeName(place)}`, cards, event);
  return button;
}

function changeOf(change) {
  return change ? make("span", { class: "change" }, `${change > 0 ? "+" : "−"}${Math.abs(change)}`) : "";
}

// The outline of a card that has just left its zone. A destroyed one leads to its verdict.
function trace(card, event) {
  const word = record.cases[event.case]?.event === event.number && record.cases[event.case].word;
  const link = word ? { href: `#e${event.number}`, "data-case": event.case } : {};
  return make(
    word ? "a" : "span",
    { class: classes("trace", `seat-${card.controller}`, word && "destroyed"), ...link },
    cardHead(card, ""),
    make("span", { class: "name" }, unbroken(cardName(card))),
    word ? badgeOf("destruction", word) : make("span", { class: "hint" }, "Moved"),
  );
}

function drawZone(zone, event, before) {
  const keys = keysOf(zone);
  if (zone.classList.contains("pile")) return zone.replaceChildren(pileButton(keys[0], event, before));
  const [cards, earlier] = [event, before].map((each) => keys.flatMap((key) => each.zones[key] ?? []));
  const faces = cards.map((card) => cardFace(card, event, !earlier.includes(card)));
  if (!faces.length && event.moved && earlier.length) faces.push(trace(earlier[0], event));
  zone.replaceChildren(...(faces.length ? faces : [make("span", { class: "label" }, zone.dataset.label)]));
}

// The hand, and any place that the mat has no room for, lie beside the player's name.
function drawPlayer(bar, event, before) {
  const seat = Number(bar.dataset.seat);
  const change = event.heading ? 0 : event.table.life[seat] - before.table.life[seat];
  const life = bar.querySelector(".life");
  life.replaceChildren(make("b", {}, String(event.table.life[seat])), " life ", changeOf(change));
  life.classList.toggle("changed", change !== 0);
  const loose = Object.keys(event.zones).filter(
    (key) => key.startsWith(`${seat}:`) && !onTheMat.has(key) && event.zones[key].some((card) => !card.host),
  );
  const keys = new Set([`${seat}:hand`, ...loose]);
  bar.querySelector(".held").replaceChildren(...[...keys].map((key) => pileButton(key, event, before)));
}

function drawMat(event) {
  const before = eventAt(event.number - 1) ?? event;
  const focused = document.activeElement.closest(".zone, .held");
  for (const zone of matZones) drawZone(zone, event, before);
  for (const bar of document.querySelectorAll(".player")) drawPlayer(bar, event, before);
  byId("table").classList.toggle("rewound", Boolean(event.rewound));
  // Drawing must not throw a keyboard back to the top of the page.
  if (focused) (focused.querySelector("button:enabled") ?? byId("play")).focus({ preventScroll: true });
}

// Crowded zones make the mat taller. It shrinks, while it stays legible, to keep the stage within the window.
function fitMat() {
  const mat = byId("mat");
  mat.style.removeProperty("--fit");
  const over = byId("stage").offsetHeight + 16 - innerHeight;
  if (over > 0) mat.style.setProperty("--fit", Math.max(0.75, 1 - over / mat.offsetHeight));
}

function drawSentence(event) {
  const { game, turn, player, phase } = event.table;
  const parts = [
    games.length > 1 && `Game ${game}`,
    turn && `Turn ${turn}${player == null ? "" : ` (${record.players[player]})`}`,
    phase && capital(phase).replace(/(-(\d))?$/, " Phase $2").trim(),
    `Event ${event.number} of ${events.length}`,
  ];
  byId("moment").replaceChildren(make("span", {}, parts.filter(Boolean).join(" · ")), ...badgesOf(event));
  byId("sentence").textContent = event.text;
}
