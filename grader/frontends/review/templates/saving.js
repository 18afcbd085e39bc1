// Saves each field as it is left, one request at a time. The server is told what the field held
// before, so that it can refuse to overwrite somebody else's change.
const byId = id => document.getElementById(id);
const fields = [...byId("marks").querySelectorAll("input, textarea")];
const known = new Map();  // what the sheet held when we last heard
const wanted = new Map();  // typed, and not yet saved
const disputed = new Set();  // waiting for the marker to choose
let queue = Promise.resolve();

const quoted = text => text ? `“${text}”` : "a blank";
const isEdited = field => field.value.trim() !== known.get(field);

function commit(field) {
  if (isEdited(field) || wanted.has(field)) wanted.set(field, field.value.trim());
}

function note(field, text, choices = {}) {
  const place = byId(`${field.id}-note`);
  field.setAttribute("aria-invalid", Boolean(text));
  if (place.dataset.text === text) return;  // a button in it may have the focus
  place.dataset.text = place.textContent = text;
  if (Object.keys(choices).length) place.append("\n");
  for (const [label, value] of Object.entries(choices)) {
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: label});
    button.addEventListener("click", () => {
      disputed.delete(field);
      wanted.set(field, field.value = value() ?? field.value.trim());
      field.focus();
      save();
    });
    place.append(button);
  }
}

function showField(field, answer, sent) {
  const {state, refused, conflicts} = answer, name = field.name, saved = state.texts[name];
  if (conflicts.includes(name) || disputed.has(field)) {
    disputed.add(field);
    known.set(field, saved);
    note(field, `Not saved: meanwhile this was changed elsewhere, to ${quoted(saved)}.`,
      {"Use mine": () => null, "Use theirs": () => saved});
    return;
  }
  if (name in refused) return note(field, refused[name]);
  const isUntouched = name in sent ? field.value.trim() === sent[name].text : !known.has(field) || !isEdited(field);
  if (name in sent && wanted.get(field) === sent[name].text) wanted.delete(field);
  if (name in sent || isUntouched) known.set(field, saved);
  if (isUntouched && isEdited(field)) field.value = saved;
  if (name in state.savedOver) {
    note(field, `The sheet has changed since ${quoted(state.savedOver[name])} was saved here.`,
      {"Put it back": () => state.savedOver[name], "Keep the sheet's": () => saved});
  } else {
    note(field, state.problems[name]);
  }
}

function show(answer, sent = {}) {
  const state = answer.state;
  for (const field of fields) {
    showField(field, answer, sent);
    if (field.value || field.getAttribute("aria-invalid") === "true") {
      field.closest("details")?.setAttribute("open", "");
    }
  }
  byId("total").textContent = state.score;
  byId("steps").replaceChildren(
    ...state.steps.map(step => Object.assign(document.createElement("div"), {textContent: step})));
  byId("problem").textContent = state.problem && `The reports are not up to date. ${state.problem}`;
  byId("saved-over").hidden = !state.savedOverInClass;
  byId("marked").textContent = `${state.progress.marked} of ${state.progress.total}`;
  const bar = document.querySelector("progress");
  Object.assign(bar, {max: state.progress.total || 1, value: state.progress.marked});
}

async function send() {
  const ready = [...wanted].filter(([field]) => !disputed.has(field));
  const edits = Object.fromEntries(ready.map(([field, text]) => [field.name, {was: known.get(field), text}]));
  if (ready.length) byId("saving").value = "Saving…";
  try {
    show(await post(location.href, {edits, files: start.files}), edits);
  } catch (error) {
    byId("problem").textContent = `Not saved: ${error.message}`;
  }
  if (ready.length) byId("saving").value = wanted.size ? "Not saved" : "Saved";
}

function save() {
  return queue = queue.then(send);
}

async function leave(address) {
  fields.forEach(commit);
  await (wanted.size ? save() : queue);
  if (!wanted.size) return location.assign(address);
  const unsaved = document.querySelector('[aria-invalid="true"]') ?? [...wanted.keys()][0];
  unsaved.focus();
  if (unsaved.type === "text") unsaved.select();
}

let pause;
for (const field of fields) {
  field.addEventListener("change", () => { commit(field); save(); });
  // Half a comment does no harm, but half of 16 is a valid mark.
  if (field.type === "textarea") field.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => { commit(field); save(); }, 500);
  });
}
byId("marks").addEventListener("submit", event => event.preventDefault());
for (const link of document.querySelectorAll('a:not([href^="#"])')) {
  link.addEventListener("click", event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leave(link.href);
  });
}
addEventListener("focus", save);  // with nothing to save, this fetches what others have
addEventListener("pageshow", event => event.persisted && save());
addEventListener("beforeunload", event => {
  fields.forEach(commit);
  if (!wanted.size) return;
  save();
  event.preventDefault();
});
byId("group")?.addEventListener("submit", async event => {
  event.preventDefault();
  await queue;
  const only = {mistake: byId("group-mistake").value, section: byId("group").dataset.section};
  commentOnGroup("../group", only).then(save);
});
show({state: start.state, refused: {}, conflicts: []});
