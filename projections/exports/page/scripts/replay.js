// Which event and which verdict are shown, and every way to move between them.

const PACE = 900;
const shown = { event: null, case: null, timer: null };
const buttons = [...document.querySelectorAll("[data-do]")];

const isFinding = (event) => event.marks.some((tone) => ["error", "note", "settled"].includes(tone));
const isDestruction = (event) => event.marks.includes("destruction");
const isTurn = (event) => event.heading;
const later = (test) => () => events.find((event) => event.number > shown.event.number && test(event));
const earlier = (test) => () => events.findLast((event) => event.number < shown.event.number && test(event));
const MOVES = {
  first: () => events.slice(0, shown.event.number - 1).at(0),
  last: () => events.slice(shown.event.number).at(-1),
  next: later(isStep),
  back: earlier(isStep),
  turn: later(isTurn),
  turnBack: earlier(isTurn),
  destruction: later(isDestruction),
  destructionBack: earlier(isDestruction),
  finding: later(isFinding),
  findingBack: earlier(isFinding),
};
const KEYS = { ArrowRight: "next", ArrowLeft: "back", Home: "first", End: "last", " ": "play" };
const LETTERS = { t: "turn", d: "destruction", f: "finding" };

// A verdict stays open while the replay moves through its evidence.
function caseFor(event) {
  const span = record.cases[shown.case]?.span;
  return event.case ?? (span && span[0] <= event.number && event.number <= span[1] ? shown.case : event.cited);
}

function drawCase(number, event) {
  if (shown.case != null && shown.case !== number) byId(`case-${shown.case}`).hidden = true;
  if (number != null) byId(`case-${number}`).hidden = false;
  byId("no-case").hidden = number != null;
  shown.case = number;
  for (const step of document.querySelectorAll("#verdicts [aria-current]")) step.removeAttribute("aria-current");
  for (const step of document.querySelectorAll(`#verdicts .step[href="#e${event.number}"]`)) {
    step.setAttribute("aria-current", "step");
  }
}

function show(number, chosen) {
  const event = (shown.event = eventAt(number));
  drawSentence(event);
  drawMat(event);
  drawCase(chosen ?? caseFor(event), event);
  drawTimeline(event);
  fitMat();
  drawLog(event);
  for (const button of buttons) {
    if (button.dataset.do in MOVES) button.setAttribute("aria-disabled", !MOVES[button.dataset.do]());
  }
}

// The address follows, so that it can be copied. Only a link adds to the browser's history.
function remember(how) {
  try {
    if (location.hash !== `#e${shown.event.number}`) history[how](null, "", `#e${shown.event.number}`);
  } catch {
    // Some browsers ration this, or forbid it in a preview. The replay works without.
  }
}

function jump(number, chosen, how = "replaceState") {
  pause();
  show(number, chosen);
  remember(how);
}

function pause() {
  clearInterval(shown.timer);
  shown.timer = null;
  byId("play").textContent = "Play";
  byId("now").setAttribute("aria-live", "polite");
}

function play() {
  if (shown.timer) return pause();
  const advance = () => {
    show((MOVES.next() ?? events[0]).number);
    remember("replaceState");
    if (!MOVES.next()) pause();
  };
  byId("play").textContent = "Pause";
  byId("now").setAttribute("aria-live", "off");
  shown.timer = setInterval(advance, PACE);
  advance();
}

function act(name) {
  const event = MOVES[name]?.();
  if (name === "play") play();
  else if (event) jump(event.number);
  showStage();
}

function numberIn(address) {
  const number = Number(/^#e(\d+)$/i.exec(address)?.[1]);
  return eventAt(number) ? number : null;
}

// Stepping brings the controls, the whole mat and the timeline into view together, where the window can hold them.
function showStage() {
  const stage = byId("stage");
  const { top, bottom, height } = stage.getBoundingClientRect();
  if (height <= innerHeight && (top < 0 || bottom > innerHeight)) stage.scrollIntoView();
}

// On a narrow screen, what a link has changed may be out of sight.
function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  if (top < -120 || top > innerHeight * 0.6) element.scrollIntoView();
}

function followLink(click) {
  const link = click.target.closest('a[href^="#e"]');
  const number = link && numberIn(link.getAttribute("href"));
  if (!number || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  byId("sheet").close();
  const chosen = link.dataset.case ? Number(link.dataset.case) : null;
  const inLog = link.closest("#log");
  jump(number, chosen ?? (link.closest(".case") ? shown.case : null), "pushState");
  if (chosen != null) byId("verdict").focus({ preventScroll: true });
  if (!inLog || byId("stage").getBoundingClientRect().bottom < innerHeight / 2) {
    bringIntoView(byId(chosen == null ? "stage" : "verdict"));
  }
  if (link.closest("#timeline") || (chosen == null && byId("verdicts").offsetLeft < byId("stage").offsetLeft)) showStage();
}

function pressKey(key) {
  if (key.ctrlKey || key.metaKey || key.altKey || byId("sheet").open || key.target.matches("select")) return;
  if (key.key === " " && key.target.matches("button, input, summary")) return;
  const letter = LETTERS[key.key.toLowerCase()];
  const name = letter ? letter + (key.shiftKey ? "Back" : "") : KEYS[key.key];
  if (!name) return;
  key.preventDefault();
  act(name);
}

for (const button of buttons) button.addEventListener("click", () => act(button.dataset.do));
document.addEventListener("click", followLink);
document.addEventListener("keydown", pressKey);
addEventListener("hashchange", () => {
  pause();
  const number = numberIn(location.hash);
  show(number ?? record.start, number ? null : record.startCase);
});
addEventListener("resize", fitMat);
byId("scrubber").addEventListener("change", showStage);
byId("print").addEventListener("click", () => print());
byId("close").addEventListener("click", () => byId("sheet").close());
byId("sheet").addEventListener("click", ({ target }) => target === byId("sheet") && target.close());

const linked = numberIn(location.hash);
show(linked ?? record.start, linked ? null : record.startCase);
if (linked) {
  bringIntoView(byId("stage"));
  showStage();
}
