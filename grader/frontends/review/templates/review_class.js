const byId = id => document.getElementById(id);
const choices = () => fields.filter(field => field.name !== "search" && field.value);
const only = () => choices().map(field => [field.name, field.value]);

// Marking follows the section and the mistake. A search only finds somebody.
filters.addEventListener("filtered", () => {
  const chosen = rows.filter(row => isChosen(row, choices()));
  const marked = chosen.filter(row => !("unmarked" in row.dataset)).length;
  byId("marked").value = `${marked} of ${chosen.length} ${byId("marked").dataset.word}`;
  Object.assign(document.querySelector("progress"), {max: chosen.length || 1, value: marked});
  byId("start").hidden = byId("start-group").hidden = marked === chosen.length;
  byId("group").hidden = !filters.elements.mistake.value;
  byId("group-size").textContent = chosen.length === 1 ? "the 1" : `all ${chosen.length}`;
  for (const link of document.querySelectorAll('a[href^="staff/"], a[href^="next"]')) {
    link.href = `${link.getAttribute("href").split("?")[0]}?${new URLSearchParams(only())}`;
  }
});
addEventListener("pageshow", event => event.persisted && location.reload());

byId("group").addEventListener("submit", event => {
  event.preventDefault();
  commentOnGroup("group", only()).then(showUploads);
});

for (const button of document.querySelectorAll("#saved-over button")) {
  const body = {restore: button.value === "restore", count: +byId("saved-over").dataset.count};
  button.addEventListener("click", () => post("settle", body).then(
    () => location.reload(),
    error => byId("saved-over").querySelector("output").value = error.message,
  ));
}

async function showUploads() {
  byId("uploads").textContent = "Bringing the files for upload up to date…";
  let answer;
  try {
    do answer = await (await fetch("uploads")).json(); while (!answer.isCurrent);
  } catch {
    answer = {problem: "grader review has stopped."};
  }
  byId("problem").textContent = answer.problem && `The reports are not up to date. ${answer.problem}`;
  byId("uploads").replaceChildren();
  for (const [name, text] of answer.problem ? [] : answer.uploads) {
    const link = Object.assign(document.createElement("a"), {href: name, textContent: name});
    byId("uploads").appendChild(document.createElement("p")).append(link, `: ${text}`);
  }
}
showUploads();
