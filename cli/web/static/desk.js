// Small improvements to pages that also work without them.

const LIVE_SECONDS = 4;

function inOwnTime(part) {
  for (const time of part.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    if (!isNaN(moment)) time.textContent = moment.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  }
}

// The part that is marked data-live is fetched again, and replaced when it differs.
async function keepCurrent(part) {
  let shown = part.innerHTML;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * (Number(part.dataset.live) || LIVE_SECONDS)));
    if (document.hidden) continue;
    try {
      const answer = await fetch(part.dataset.from ?? location.href);
      if (answer.status === 401) return location.assign("/");
      const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(part.id);
      document.getElementById("offline").hidden = answer.ok;
      if (!fresh) continue;
      if (fresh.innerHTML !== shown) part.innerHTML = shown = fresh.innerHTML;
      inOwnTime(part);
      if (!("live" in fresh.dataset)) return;
    } catch {
      document.getElementById("offline").hidden = false;
    }
  }
}

function refuse(form, text, name) {
  form.querySelector(".refusal")?.remove();
  const field = form.elements[name] ?? form.elements.files;
  field.closest("details")?.setAttribute("open", "");
  const refusal = Object.assign(document.createElement("span"), { className: "refusal", role: "alert", textContent: text });
  field.closest("label").after(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

// Sent by script, so that it shows how far it is, and a refusal leaves the files chosen.
function upload(form) {
  const data = new FormData(form);
  const size = [...data.values()].reduce((sum, each) => sum + (each.size ?? 0), 0);
  const most = Number(form.dataset.most);
  if (size > most) return refuse(form, `That is more than the ${most >> 20} MB that can be sent at once. Send it in parts.`);
  const bar = form.appendChild(document.createElement("progress"));
  const request = new XMLHttpRequest();
  request.upload.onprogress = (sent) => Object.assign(bar, { max: sent.total, value: sent.loaded });
  request.onerror = () => refuse(form, "The desk could not be reached. Send it again.");
  request.onloadend = () => {
    bar.remove();
    form.ariaBusy = null;
  };
  request.onload = () => {
    if (request.status < 400) return location.assign(request.responseURL);
    const said = request.response?.querySelector("main [role=alert]");
    refuse(form, said?.textContent ?? "That could not be sent.", said?.id.replace("-refusal", ""));
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(data);
  form.ariaBusy = "true";
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.most) return;
  event.preventDefault();
  if (!form.ariaBusy) upload(form);
});

for (const choice of document.querySelectorAll("[data-instant] select")) {
  choice.addEventListener("change", () => choice.form.requestSubmit());
}

for (const zone of document.querySelectorAll(".drop")) {
  const input = zone.querySelector("input");
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const files = new DataTransfer();
    for (const file of [...(input.multiple ? input.files : []), ...event.dataTransfer.files]) files.items.add(file);
    input.files = files.files;
  });
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    // The newer clipboard is there only under HTTPS.
    getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
    if (document.execCommand("copy")) button.textContent = "Copied";
  });
}

// The desk remembers the page that somebody wanted before they joined, but is never sent its moment, after the #.
for (const { dataset } of document.querySelectorAll("[data-wanted]")) {
  const address = encodeURIComponent(location.pathname + location.search + location.hash);
  document.cookie = `${dataset.wanted}=${address}; path=/; max-age=3600; samesite=lax`;
}

document.querySelectorAll("[data-live]").forEach(keepCurrent);
inOwnTime(document);
