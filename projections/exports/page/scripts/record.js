// The record that Python worked out, and the little that the other scripts share. No script knows a rule.

const byId = (id) => document.getElementById(id);
const record = JSON.parse(byId("record").textContent);
const events = record.events;
const eventAt = (number) => events[number - 1];
const MARKS = {
  error: "Error",
  note: "Note",
  settled: "Put right",
  ruling: "Ruling",
  dispute: "Dispute",
};

// Gives each event its whole board. Events share whatever did not change.
function unfold() {
  let table = {};
  let zones = {};
  events.forEach((event, index) => {
    if (event.table) table = { ...table, ...event.table };
    if (event.splices) zones = { ...zones };
    for (const [key, start, removed, added] of event.splices ?? []) {
      zones[key] = [...(zones[key] ?? [])];
      zones[key].splice(start, removed, ...added.map((state) => record.cards[state]));
    }
    Object.assign(event, { number: index + 1, table, zones, cards: event.cards ?? [], marks: event.marks ?? [] });
  });
}
unfold();

// Children that are strings become text, never markup.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

const classes = (...names) => names.filter(Boolean).join(" ");
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const markOf = (tone) => make("span", { class: `mark ${tone}`, "aria-hidden": "true" });
const badgeOf = (tone, text) => make("span", { class: `badge ${tone}` }, markOf(tone), text);
const markName = (tone, event) => MARKS[tone] ?? record.cases[event.case].word;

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
