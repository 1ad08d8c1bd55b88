// The search of a site's index: a match stays if it has every word.

const fold = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
const search = document.getElementById("search");
const rows = [...document.querySelectorAll("#matches tbody tr")].map((row) => ({
  row,
  words: fold(`${row.textContent} ${row.dataset.cards}`),
}));

function filter() {
  // "table 7" is one word, or it would find every match with a 7 in it.
  const wanted = fold(search.value).match(/(?:round|table) \S+|\S+/g) ?? [];
  const has = (words, word) => (word.includes(" ") ? words.includes(`${word} `) : words.includes(word));
  const found = new Set();
  for (const { row, words } of rows) {
    row.hidden = !wanted.every((word) => has(words, word));
    if (!row.hidden) found.add(row.dataset.page);
  }
  for (const item of document.querySelectorAll("#review li")) item.hidden = !found.has(item.dataset.page);
  document.getElementById("found").textContent = wanted.length ? `${found.size} of ${rows.length} found` : "";
}

search.addEventListener("input", filter);
filter();
