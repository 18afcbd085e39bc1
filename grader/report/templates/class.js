const table = document.getElementById("class");
const rows = [...table.tBodies[0].rows];
const filters = document.getElementById("filters");
const fields = [...filters.elements].filter(field => field.name);
const fold = text => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
const texts = new Map(rows.map(row => {
  const cells = [...row.cells].slice(0, -1).map(cell => cell.textContent);
  return [row, fold([row.dataset.id, row.dataset.also, ...cells].join(" "))];
}));

const isChosen = (row, choices) =>
  choices.every(field => row.dataset[field.name].split("\n").includes(field.value));

function applyFilters() {
  const words = fold(filters.elements.search.value).split(/[^\p{L}\p{N}]+/u);
  const choices = fields.filter(field => field.name !== "search" && field.value);
  for (const row of rows) {
    row.hidden = !words.every(word => texts.get(row).includes(word)) || !isChosen(row, choices);
  }
  const shown = rows.filter(row => !row.hidden).length;
  filters.elements.count.value = shown < rows.length ? `${shown} of ${rows.length}` : "";
  filters.dispatchEvent(new Event("filtered"));
}

// The address holds the filters, so that Back, a reload and a link all bring them back.
function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = wanted.get(field.name) ?? "";
  applyFilters();
}
function writeAddress() {
  const chosen = fields.filter(field => field.value).map(field => [field.name, field.value]);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  applyFilters();
}
for (const field of fields) field.addEventListener("input", writeAddress);
filters.addEventListener("submit", event => event.preventDefault());
addEventListener("pageshow", readAddress);
addEventListener("hashchange", readAddress);
for (const link of document.querySelectorAll('a[href^="#mistake="]')) {
  link.addEventListener("click", event => {
    event.preventDefault();
    filters.elements.mistake.value = decodeURIComponent(link.hash.slice("#mistake=".length));
    filters.elements.search.value = "";
    writeAddress();
    document.getElementById("submissions").scrollIntoView();
  });
}

const collator = new Intl.Collator(undefined, {numeric: true});
table.querySelectorAll("th button").forEach((button, column) => button.addEventListener("click", () => {
  const ascending = button.parentNode.getAttribute("aria-sort") !== "ascending";
  table.querySelectorAll("th").forEach(heading => heading.removeAttribute("aria-sort"));
  button.parentNode.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const order = (a, b) => "value" in a.dataset
    ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent);
  rows.sort((a, b) => (ascending ? 1 : -1) * order(a.cells[column], b.cells[column]));
  table.tBodies[0].replaceChildren(...rows);
}));
