// The duel clock: the time of the event that is shown, which is also where a time is typed to go to it.

const timed = events.filter((event) => event.second != null);
const duelTime = (second) => `${Math.floor(second / 60)}:${String(second % 60).padStart(2, "0")}`;
const timeOf = (event) => (event.second == null ? "" : duelTime(event.second));

// 4:47, 4.47, 1:04:47, a whole minute, or a line pasted from the site's log. Null for anything else.
function secondOf(typed) {
  const time = /^\[?(?:(\d+)[:.](?=[0-5]\d[:.]))?(\d+)(?:[:.]([0-5]\d))?(?:$|\]|\s\D)/;
  const [found, hours = 0, minutes, seconds = 0] = time.exec(typed.normalize("NFKC").trim()) ?? [];
  return found ? hours * 3600 + minutes * 60 + Number(seconds) : null;
}

// The first play of that second. Failing that, the last thing that had happened by then.
function eventAtTime(second) {
  const then = timed.filter((event) => event.second === second);
  const before = timed.findLast((event) => event.second < second && (shown.all || !event.minor));
  return then.find((event) => !event.minor) ?? then[0] ?? before ?? timed[0];
}

function drawClock(event) {
  if (!byId("time")) return;
  byId("time").value = timeOf(event);
  byId("time").setCustomValidity("");
}

function goToTime(submit) {
  submit.preventDefault();
  const [box, end] = [byId("time"), timed.at(-1).second];
  const second = secondOf(box.value);
  if (second === null || second > end) {
    box.setCustomValidity(second === null ? "Type a time such as 4:47." : `The record ends at ${duelTime(end)}.`);
    return box.reportValidity();
  }
  go(stepTo(eventAtTime(second)), "pushState");
  // This puts a phone's keyboard away, and gives the arrow keys back to the replay.
  byId("replay").focus({ preventScroll: true });
  fillWindow();
}

if (byId("time")) {
  byId("go-to-time").addEventListener("submit", goToTime);
  byId("time").addEventListener("input", ({ target }) => target.setCustomValidity(""));
  byId("time").addEventListener("focus", ({ target }) => {
    pause();
    target.select();
  });
}
