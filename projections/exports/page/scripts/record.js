// The record that Python worked out, and the little that the other scripts share. No script knows a rule.

const byId = (id) => document.getElementById(id);
const every = (query) => [...document.querySelectorAll(query)];
const record = JSON.parse(byId("record").textContent);
const events = record.events;
const eventAt = (number) => events[number - 1];
const MARKS = {
  error: "Error",
  note: "Note",
  settled: "Put right",
  dispute: "Dispute",
  wait: "Long wait follows",
};
const UNKNOWN = "Unknown card";

// A card without a name goes by its id, which means something only where a person wrote the record.
const named = (card) => (card.name === card.id && !record.written ? { ...card, name: UNKNOWN } : card);

// Gives each event its whole board. Events share whatever did not change.
function unfold() {
  const states = record.cards.map(named);
  let table = {};
  let zones = {};
  events.forEach((event, index) => {
    if (event.table) table = { ...table, ...event.table };
    if (event.splices) zones = { ...zones };
    for (const [key, start, removed, added] of event.splices ?? []) {
      zones[key] = [...(zones[key] ?? [])];
      zones[key].splice(start, removed, ...added.map((state) => states[state]));
    }
    const cards = (event.cards ?? []).map(([id, name]) => named({ id, name }));
    Object.assign(event, { number: index + 1, table, zones, cards, marks: event.marks ?? [] });
  });
}
unfold();
const games = runs(events, (event) => event.table.game);

// Children that are strings become text, never markup.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

// Scrolls one pane, and never the page, until the element is in it.
function reveal(element, pane) {
  const [inner, outer] = [element, pane].map((each) => each.getBoundingClientRect());
  const toCentre = (start, end) =>
    inner[start] < outer[start] || inner[end] > outer[end] ? inner[start] + inner[end] - outer[start] - outer[end] : 0;
  pane.scrollBy(toCentre("left", "right") / 2, toCentre("top", "bottom") / 2);
}

const classes = (...names) => names.filter(Boolean).join(" ");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const markOf = (tone) => make("span", { class: `mark ${tone}`, "aria-hidden": "true" });
const badgeOf = (tone, text) => make("span", { class: `badge ${tone}` }, markOf(tone), text);
const markName = (tone, event) => MARKS[tone] ?? (tone === "destruction" ? record.cases[event.case].word : event.act);
const isDestruction = (event) => event.marks.includes("destruction");
const isNamed = (card, event) => event.cards.some(({ id }) => id === card.id);
const caseLink = (key) => `#e${record.cases[key].event}&verdict=${key}`;

function badgesOf(event) {
  return [
    ...event.marks.map((tone) => badgeOf(tone, markName(tone, event))),
    event.rewound && badgeOf("rewound", `${event.retyped ? "Amended" : "Rewound"} at ${event.rewound}`),
    event.lapsed && badgeOf("rewound", event.lapsed),
    event.corrected && badgeOf("ruling", `Corrected at ${event.corrected}`),
  ].filter(Boolean);
}

// Neighbouring events with the same key, such as those of one turn.
function runs(list, keyOf) {
  const found = [];
  for (const event of list) {
    if (!found.length || keyOf(found.at(-1)[0]) !== keyOf(event)) found.push([]);
    found.at(-1).push(event);
  }
  return found;
}
