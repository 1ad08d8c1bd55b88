// The log, which follows along and can be narrowed to one card.

// A longer log is drawn a stretch at a time.
const STRETCH = 2000;
const cardFilter = byId("card-filter");
const everything = byId("everything");
let logged = { key: null, rows: new Map(), current: null };

// Unknown cards are followed all together, or their ids would fill the list.
const followName = (card) => (card.name === UNKNOWN ? card.name : labelOf(card));
const followable = [...new Set(events.flatMap((event) => event.cards).flatMap((card) => [card.name, followName(card)]))];
const isFollowed = (card) => shown.card === card.name || shown.card === labelOf(card);
const isStep = (event) => (shown.card ? event.cards.some(isFollowed) : shown.all || !event.minor);

function logRow(event) {
  const verdict = isDestruction(event) && record.cases[event.case].verdict;
  const badges = badgesOf(event);
  return make(
    "li",
    { class: classes(event.heading && "heading", event.minor && "minor", event.rewound && "rewound") },
    event.wait && make("p", { class: "waited" }, markOf("wait"), event.wait),
    make(
      "a",
      { class: "step", href: `#e${event.number}`, tabindex: -1 },
      make("span", { class: "number" }, String(event.number)),
      timed.length && make("time", {}, timeOf(event)),
      make(
        "span",
        {},
        make("span", { class: "text" }, event.text),
        event.lasts != null && make("small", {}, `It lasts ${duelTime(event.lasts)}.`),
        verdict && make("small", {}, verdict),
        badges.length && make("span", { class: "badges" }, badges),
      ),
    ),
  );
}

function fillLog(stretch) {
  const [first, last] = [stretch * STRETCH, (stretch + 1) * STRETCH];
  const listed = events.slice(first, last).filter(isStep);
  const more = (number, text) => make("li", {}, make("a", { class: "step", href: `#e${number}` }, text));
  logged.rows = new Map(listed.map((each) => [each.number, logRow(each)]));
  byId("log").replaceChildren(...logged.rows.values());
  if (first) byId("log").prepend(more(first, "Earlier events"));
  if (last < events.length) byId("log").append(more(last + 1, "Later events"));
}

function drawLog(event) {
  const log = byId("log");
  const focused = log.contains(document.activeElement);
  const stretch = Math.floor((event.number - 1) / STRETCH);
  const key = `${stretch} ${shown.all} ${shown.card}`;
  cardFilter.value = shown.card;
  everything.checked = shown.all;
  byId("following").hidden = !shown.card;
  byId("followed").textContent = shown.card;
  if (key !== logged.key) fillLog(stretch);
  logged.key = key;
  logged.current?.removeAttribute("aria-current");
  logged.current?.setAttribute("tabindex", -1);
  const numbers = [...logged.rows.keys()];
  const nearest = numbers.findLast((number) => number <= event.number) ?? numbers[0];
  const row = logged.rows.get(nearest);
  if (!row) return;
  // One row takes the Tab key, or the log would be a thousand stops long.
  logged.current = row.lastChild;
  logged.current.setAttribute("tabindex", 0);
  if (nearest === event.number) logged.current.setAttribute("aria-current", "step");
  if (focused) logged.current.focus({ preventScroll: true });
  reveal(row, log);
}

function followCard(card) {
  go({ card: followName(card), open: null, pane: "log" });
  logged.current?.focus({ preventScroll: true });
  fillWindow();
}

followable.sort(new Intl.Collator("en", { numeric: true }).compare);
cardFilter.append(...followable.map((name) => make("option", { value: name }, name)));
cardFilter.addEventListener("change", () => go({ card: cardFilter.value }));
everything.addEventListener("change", () => go({ all: everything.checked }));
byId("unfollow").addEventListener("click", () => go({ card: "" }));
