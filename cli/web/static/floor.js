// Suggests cards as their names are typed, and keeps the page if a tap does not reach the desk.

const PAUSE_MS = 90;

function suggestIn(form) {
  const input = form.elements.q;
  const found = form.querySelector(".found");
  const address = `/floor/suggestions${new URL(form.action).search}`;
  let timer, asking;

  async function suggest() {
    asking?.abort();
    asking = new AbortController();
    if (!input.value.trim()) return found.replaceChildren();
    try {
      const body = new URLSearchParams(new FormData(form));
      const answer = await fetch(address, { method: "POST", body, signal: asking.signal });
      if (answer.ok) found.innerHTML = await answer.text();
      // The form can still be sent, and its page says what is wrong.
      form.classList.toggle("live", answer.ok);
    } catch (error) {
      if (error.name !== "AbortError") form.classList.remove("live");
    }
  }

  form.classList.add("live");
  form.addEventListener("submit", (event) => {
    if (!form.classList.contains("live")) return;
    event.preventDefault();
    suggest();
  });
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS);
    if (!matchMedia("(pointer: coarse)").matches) return;
    form.closest("main").classList.add("searching");
    form.scrollIntoView({ block: "start" });
  });
}

// A browser would leave the page for its own error. So it goes on only once the desk has answered a small request.
function onlyIfReached(go) {
  const offline = document.getElementById("offline");
  fetch("/static/icon.svg", { method: "HEAD", cache: "no-store" }).then(go, () => {
    offline.textContent = "The desk cannot be reached. Nothing is lost: try again in a moment.";
    offline.hidden = false;
    offline.scrollIntoView({ block: "nearest" });
  });
}

let reached;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || reached === form) return;
  event.preventDefault();
  onlyIfReached(() => {
    reached = form;
    form.requestSubmit(event.submitter);
    reached = null;
  });
});

document.querySelectorAll("form.find").forEach(suggestIn);
