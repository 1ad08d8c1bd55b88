// A card on the mat, and cards in full on the sheet that a card or a pile opens.

const POSITIONS = {
  attack: "Attack",
  defense: "Defense",
  set: "Set",
  "set-attack": "Set, Attack",
  sleep: "Sleep",
  reboot: "Reboot",
  "face-up": "Face-up",
};
const placeName = (place) => record.places[place] ?? capital(place);
const cardName = (card) => (card.hidden ? "Hidden card" : card.name);
const allCards = (event) => Object.values(event.zones).flat();
const materialsOf = (card, event) => (card.id ? allCards(event).filter((other) => other.host === card.id) : []);
const equipsOf = (card, event) => (card.id ? allCards(event).filter((other) => other.equipped_to === card.id) : []);
const wearerOf = (card, event) => card.equipped_to && allCards(event).find((other) => other.id === card.equipped_to);
const statsOf = (card) => Object.keys(record.stats).filter((stat) => card[stat] != null);

// Browsers cannot be relied on to hyphenate, so a long word is set smaller, and cut short if it still does not fit.
function unbroken(text) {
  const word = (each) => make("span", { class: classes("word", each.length > 10 && "long") }, each);
  return text.split(/([!-\u052f’]+)/).map((each, index) => (index % 2 ? word(each) : each));
}

function figure(card, stat) {
  const printed = card.printed?.[stat];
  const differs = printed != null && printed !== card[stat];
  return make(
    "span",
    { class: "figure", "data-stat": stat },
    make("small", {}, record.stats[stat]),
    make("b", {}, String(card[stat])),
    differs && make("small", { class: "printed" }, "printed ", make("span", {}, String(printed))),
  );
}

function tagsOf(card, event) {
  const materials = materialsOf(card, event).length;
  const equips = equipsOf(card, event).length;
  const wearer = wearerOf(card, event);
  const tags = [
    ["damage", card.damage && `${card.damage} damage`],
    ["battle", card.id && card.id === event.table.attacker && "Attacking"],
    ["battle", card.id && card.id === event.table.target && "Attacked"],
    ["damage", card.marked && "Lost the battle"],
    ["materials", materials && plural(materials, "material")],
    ["equips", equips && plural(equips, "equip")],
    ["wearer", wearer && `On ${wearer.name}`],
    ["counters", card.counters && plural(card.counters, "counter")],
    ["negated", card.negated && "Negated"],
  ];
  return tags.filter(([, text]) => text).map(([kind, text]) => make("span", { class: `tag ${kind}` }, text));
}

function cardHead(card, text) {
  return make(
    "span",
    { class: "head" },
    make("span", { class: "side", role: "img", "aria-label": `${record.players[card.controller]}’s` }),
    make("span", { class: "place" }, card.place.length === 2 ? card.place : ""),
    make("span", { class: "position" }, text),
  );
}

function cardFace(card, event, changed) {
  const backRow = /^(s\d|field)$/.test(card.place);
  const stress = changed ? "changed" : event.cards.includes(card.id) && "named";
  const face = make(
    "button",
    {
      type: "button",
      class: classes("card", `seat-${card.controller}`, card.position, card.hidden && "unseen", stress),
      "data-id": card.id ?? "",
      title: cardName(card),
    },
    cardHead(card, card.position === "face-up" ? "" : POSITIONS[card.position]),
    make("span", { class: "name" }, unbroken(cardName(card))),
    make("span", { class: "figures" }, backRow ? [] : statsOf(card).map((stat) => figure(card, stat))),
    tagsOf(card, event),
  );
  face.onclick = () => openSheet(placeName(card.place), [card, ...materialsOf(card, event)], event);
  return face;
}

function modifierText(modifier, card) {
  const stat = record.stats[modifier.stat];
  const change =
    modifier.mode === "add"
      ? `${modifier.amount > 0 ? "+" : ""}${modifier.amount} ${stat}`
      : `${modifier.mode === "original" ? "Original " : ""}${stat} becomes ${modifier.amount}`;
  const source = modifier.source && (modifier.source.id === card.id ? "its own ability" : modifier.source.name);
  const lasts = { turn: ", this turn", battle: ", this battle" }[modifier.lasts] ?? "";
  return `${change}${source ? ` from ${source}` : ""}${lasts}`;
}

function verdictLinks(card, event) {
  return record.cases.flatMap((each, number) => {
    if (!card.id || each.card !== card.id || each.game !== event.table.game) return [];
    const when = eventAt(each.event).rewound ? "Rewound: event" : each.event > event.number ? "Later: event" : "Event";
    const link = { class: "fate", href: `#e${each.event}`, "data-case": number };
    return make("a", link, markOf("destruction"), `${when} ${each.event}. ${each.verdict}`);
  });
}

function cardInFull(card, event) {
  const host = card.host && allCards(event).find((other) => other.id === card.host);
  const facts = [
    POSITIONS[card.position],
    card.owner !== card.controller && `Owned by ${record.players[card.owner]}`,
    host && `Material of ${host.name}`,
    ...equipsOf(card, event).map((equip) => `Equipped with ${equip.name}`),
    ...(card.modifiers ?? []).map((modifier) => modifierText(modifier, card)),
  ].filter(Boolean);
  const follow = card.id && make("button", { type: "button", class: "follow" }, "Follow in log");
  if (follow) follow.onclick = () => followCard(card.name);
  return make(
    "li",
    { "data-id": card.id ?? "" },
    follow,
    make("b", { class: "name" }, cardName(card)),
    card.id && card.id !== card.name && make("small", {}, ` [${card.id}]`),
    make("p", { class: "figures" }, statsOf(card).map((stat) => figure(card, stat)), tagsOf(card, event)),
    facts.length && make("p", { class: "hint" }, facts.join(" · ")),
    verdictLinks(card, event),
  );
}

function openSheet(title, cards, event) {
  pause();
  const unseen = cards.length > 1 ? cards.filter((card) => card.hidden).length : 0;
  const rows = cards.filter((card) => !unseen || !card.hidden).map((card) => cardInFull(card, event));
  if (unseen) rows.push(make("li", { class: "hint" }, plural(unseen, "hidden card")));
  byId("sheet-title").textContent = title;
  byId("sheet-cards").replaceChildren(...rows);
  byId("sheet").showModal();
}
