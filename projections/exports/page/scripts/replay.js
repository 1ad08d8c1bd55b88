// Draws what is shown, and has every way to move on from it.

const PACE = 900;
let playing = null;

const isFinding = (event) => event.marks.some((tone) => ["error", "note", "settled"].includes(tone));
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

// A verdict stays open while the replay moves through its evidence.
function stepTo(event) {
  const [first, last] = record.cases[shown.case]?.span ?? [];
  const held = first <= event.number && event.number <= last;
  return { event, case: event.case ?? (held ? shown.case : event.cited), open: null };
}

// Stepping back from a verdict is how its evidence is read, so it stays open even where another card is destroyed.
function stepBackTo(event) {
  const open = record.cases[shown.case];
  const isEvidence = open && open.span[0] <= event.number && event.number < open.event;
  return { ...stepTo(event), ...(isEvidence && { case: shown.case }) };
}

function drawCase(event) {
  const [before, open] = [document.querySelector("#verdict > :not([hidden])"), byId(`case-${shown.case ?? "none"}`)];
  if (open !== before) {
    [before.hidden, open.hidden] = [true, false];
    byId("verdicts").scrollTop = 0;
  }
  for (const step of every("#verdicts [aria-current]")) step.removeAttribute("aria-current");
  for (const step of every(`#verdicts [data-event="${event.number}"]`)) step.setAttribute("aria-current", "step");
}

function show(changes) {
  const { event } = Object.assign(shown, changes);
  byId("replay").dataset.pane = shown.pane;
  for (const tab of every("#panes button")) tab.setAttribute("aria-pressed", tab.value === shown.pane);
  drawCase(event);
  drawSentence(event);
  drawClock(event);
  drawTimeline(event);
  if (changes.event) drawMat(event);
  drawLog(event);
  drawSheet(event);
  drawActions();
  showCardInQuestion();
  for (const button of every("[data-do]")) {
    if (button.dataset.do in MOVES) button.setAttribute("aria-disabled", !MOVES[button.dataset.do]());
  }
}

// Only a link adds to the browser's history.
function go(changes, how) {
  pause();
  show(changes);
  remember(how);
}

function pause() {
  clearInterval(playing);
  playing = null;
  byId("play").textContent = "Play";
  byId("now").setAttribute("aria-live", "polite");
}

function play() {
  if (playing) return pause();
  const advance = () => {
    show(stepTo(MOVES.next() ?? events.find(isStep)));
    remember();
    if (!MOVES.next()) pause();
  };
  byId("play").textContent = "Pause";
  byId("now").setAttribute("aria-live", "off");
  playing = setInterval(advance, PACE);
  advance();
}

function act(name) {
  const event = MOVES[name]?.();
  if (name === "play") play();
  else if (event) go(name === "back" ? stepBackTo(event) : stepTo(event));
  fillWindow();
}

// The replay is as high as the window, so this shows all of it.
const fillWindow = () => byId("replay").scrollIntoView();

function followLink(click) {
  const link = click.target.closest('a[href^="#e"]');
  const linked = link && readAddress(link.hash);
  if (!linked || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  const pane = link.closest("#timeline") ? shown.pane : "board";
  go({ ...stepTo(linked.event), ...(linked.case && { case: linked.case }), pane }, "pushState");
  if (linked.case && !link.closest("#verdict")) byId("verdict").focus({ preventScroll: true });
  fillWindow();
}

// What is shown depends on the address alone, and never on what was shown before.
function followAddress() {
  const linked = readAddress(location.hash);
  const state = linked ?? { ...readAddress(`#e${record.start}`), case: record.startCase };
  pause();
  show({ ...state, case: state.case ?? state.event.case ?? state.event.cited });
  if (linked) fillWindow();
}

for (const button of every("[data-do]")) button.addEventListener("click", () => act(button.dataset.do));
for (const tab of every("#panes button")) {
  tab.addEventListener("click", () => {
    go({ pane: tab.value });
    fillWindow();
  });
}
document.addEventListener("click", followLink);
byId("actions")?.addEventListener("focusin", pause);
byId("print").addEventListener("click", () => print());
addEventListener("hashchange", followAddress);
addEventListener("pagehide", pause);
addEventListener("resize", showCardInQuestion);
history.scrollRestoration = "manual";
followAddress();
