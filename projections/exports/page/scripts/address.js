// All that the reader sees, and the address that says it: #e18&verdict=22&card=Herald&all&pane=log&open=0:charge

const PANES = ["board", "verdict", "log"];
// `case` is the key of the open verdict, `card` the one that the log follows, and `open` the zone on the sheet.
const shown = { event: null, case: null, card: "", all: false, pane: "board", open: null };
let retry = null;

function addressOf({ event, case: key, card, all, pane, open }) {
  const facts = { verdict: key !== String(event.number) && key, card, all, pane: pane !== "board" && pane, open };
  const said = ([name, value]) => (value === true ? name : `${name}=${encodeURIComponent(value)}`);
  return [`#e${event.number}`, ...Object.entries(facts).filter(([, value]) => value).map(said)].join("&");
}

// It may give a time for the event, as in #t4:47. Null if it names none. Whatever else this copy does not have is passed over.
function readAddress(address) {
  const [, number, time, rest] = /^#(?:e(\d+)|t([\d:]+))(.*)/i.exec(address) ?? [];
  const second = time && secondOf(time);
  const event = second == null ? eventAt(Number(number)) : eventAtTime(second);
  if (!event) return null;
  const said = new URLSearchParams(rest);
  const among = (name, known) => known.find((each) => each === said.get(name));
  return {
    event,
    case: among("verdict", Object.keys(record.cases)),
    card: among("card", followable) ?? "",
    all: said.has("all"),
    pane: among("pane", PANES) ?? "board",
    open: among("open", Object.keys(event.zones)) ?? null,
  };
}

function remember(how = "replaceState") {
  const address = addressOf(shown);
  const behind = () => location.hash !== new URL(address, "file:///").hash;
  clearTimeout(retry);
  try {
    if (behind()) history[how](null, "", address);
  } catch {
    // A preview may forbid this. The replay works without.
  }
  // Browsers ration it while a key is held down, and an address that lags would open another verdict.
  if (behind()) retry = setTimeout(remember, 1000);
}
