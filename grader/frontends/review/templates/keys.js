const comment = byId("comment"), reuse = byId("reuse");
const MAX_OFFERED = 5;

// Offers the comments that have every word of the line being typed.
function offerComments() {
  const lines = comment.value.split("\n").map(line => line.trim());
  const isWhole = start.comments.includes(lines.at(-1));
  const words = isWhole ? [] : lines.at(-1).toLowerCase().split(/\s+/);
  const fitting = start.comments.filter(
    text => !lines.includes(text) && words.every(word => text.toLowerCase().includes(word)));
  reuse.replaceChildren(...fitting.slice(0, MAX_OFFERED).map(text => {
    const button = document.createElement("button");
    Object.assign(button, {type: "button", textContent: text, tabIndex: -1});
    button.addEventListener("click", () => {
      const kept = comment.value.split("\n").slice(0, isWhole ? undefined : -1);
      comment.value = [...kept, text, ""].join("\n");
      comment.focus();
      comment.dispatchEvent(new Event("input"));
    });
    return button;
  }));
}
comment.addEventListener("input", offerComments);

function moveAmongComments(event) {
  const from = event.target, isDown = event.key === "ArrowDown";
  const isOnLastLine = from === comment && !comment.value.slice(comment.selectionEnd).includes("\n");
  let to = isDown && isOnLastLine && reuse.firstChild;
  if (reuse.contains(from)) to = isDown ? from.nextSibling ?? from : from.previousSibling ?? comment;
  if (to) to.focus();
  return Boolean(to);
}

function nextField(event) {
  if (event.target.type !== "text") return false;
  const place = fields.indexOf(event.target);
  const beside = fields[place + (event.shiftKey ? -1 : 1)];
  const isInView = beside && (beside.closest("details")?.open ?? true);
  (isInView ? beside : byId("next")).focus();
  if (isInView && beside.type === "text") beside.select();
  return true;
}

function openAndFocus(field) {
  field.closest("details").open = true;
  field.focus();
}

function onward(event) {
  if (byId("group")?.contains(event.target)) byId("group").requestSubmit();
  else leave(byId("next").href);
}

// Each returns false to leave the key to the browser.
const KEYS = {
  "Enter": nextField,
  "Ctrl+Enter": onward,
  "ArrowDown": moveAmongComments,
  "ArrowUp": moveAmongComments,
  "PageDown": () => scrollBy(0, innerHeight * .8),
  "PageUp": () => scrollBy(0, -innerHeight * .8),
  "Alt+KeyP": () => byId("previous")?.click(),
  "Alt+KeyN": () => byId("following")?.click(),
  "Alt+KeyA": () => openAndFocus(byId("adjustment")),
};
addEventListener("keydown", event => {
  // On a Mac, Option with a letter types an accent, so there Control stands in for it.
  const isMac = navigator.platform.startsWith("Mac");
  const isAlt = isMac ? event.ctrlKey && event.key !== "Enter" : event.altKey && !event.ctrlKey;
  const name = isAlt ? `Alt+${event.code}` : `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key}`;
  if (!event.isComposing && KEYS[name] && KEYS[name](event) !== false) event.preventDefault();
});
if (navigator.platform.startsWith("Mac")) {
  for (const key of document.querySelectorAll("kbd")) key.textContent = key.textContent.replace("Alt", "Ctrl");
}

offerComments();
// On a phone the form lies below the work, which has to be read first.
fields.find(field => !field.value || field === comment).focus({preventScroll: true});
