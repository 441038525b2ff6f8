// What is typed is kept with the page's place in the browser's history, so that Back and reload bring it back.
const form = document.getElementById("builder");
const attacks = document.getElementById("attacks");
const NOT_KEPT = ["csrfmiddlewaretoken", "player", "upload", "action", "attack"];
const PAUSE_MS = 400; // browsers limit how often history may be written

let unsaved = "posted" in form.dataset;
let submittedAt = -Infinity;
let pause;

function fields() {
  return [...form.elements].filter(({ name }) => name && !NOT_KEPT.includes(name));
}

function typedText() {
  return JSON.stringify(fields().flatMap((field) => (field.type === "hidden" ? [] : field.value.trim())));
}

function keep(address) {
  clearTimeout(pause);
  const values = Object.fromEntries(fields().map((field) => [field.name, field.value]));
  const typed = { player: form.elements.player.value, rows: attacks.innerHTML, values, text: typedText(), unsaved };
  history.replaceState({ typed }, "", address);
}

function changed() {
  unsaved = true;
  clearTimeout(pause);
  pause = setTimeout(keep, PAUSE_MS);
}

function bringBack(typed) {
  attacks.innerHTML = typed.rows.replaceAll(' autofocus=""', "");
  for (const field of fields()) {
    field.value = typed.values[field.name] ?? field.value;
    if (field.type === "number") field.nextElementSibling.value = field.value;
  }
  unsaved = typed.unsaved;
  document.addEventListener("DOMContentLoaded", () => htmx.trigger("#total", "retry"));
}

const typed = history.state?.typed;
if ("posted" in form.dataset) {
  keep(form.dataset.posted); // or Back would ask to post it again
} else if (typed && [form.elements.player.value, ""].includes(typed.player)) {
  // A draft that was saved since comes as it was typed, and its own newer marks must stay.
  if (!form.elements.draft.value || typed.text !== typedText()) bringBack(typed);
}

form.addEventListener("input", ({ target }) => target.id !== "rival" && changed());
document.addEventListener("sheet-changed", changed);

form.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  submittedAt = event.timeStamp;
  if (event.submitter?.value === "save") unsaved = false;
  keep();
});

// A link within the page, such as the one to the odds, makes a new place in the history.
addEventListener("hashchange", () => keep());
document.addEventListener("click", ({ target }) => unsaved && target.closest("a[href]") && keep());

addEventListener("beforeunload", (event) => {
  if (!unsaved) return;
  keep();
  if (event.timeStamp - submittedAt > 1000) event.preventDefault();
});
