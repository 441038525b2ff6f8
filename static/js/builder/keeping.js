// What is typed is kept with the page's place in the browser's history, so that Back and reload bring it back.
// That place can be lost to a redirect or an error, so the tab also keeps the last build that was left unsaved.
import { fieldsIn, putBack, snapshotOf, valueOf } from "./snapshots.js";

const form = document.getElementById("builder");
const PAUSE_MS = 400; // browsers limit how often history may be written

const visit = memory.visit();
const purpose = form.getAttribute("action"); // one address shows another puzzle each day
// A lesson's build makes no sense anywhere else, and must not take the place of a real one.
const isKeptByTheTab = !("isAnExercise" in form.dataset);
let unsaved = "posted" in form.dataset;
let submittedAt = -Infinity;
let pause;

form.autocomplete = "off"; // the browser's own memory would put old values into new rows

function typedText() {
  const isCompared = ({ type, name }) => type !== "hidden" && name !== "health" && name !== "rest";
  return JSON.stringify(fieldsIn(form).flatMap((field) => (isCompared(field) ? valueOf(field).trim() : [])));
}

// A Health that takes the rest may have been kept before the server had worked it out.
function isShown({ text, values }) {
  return text === typedText() && (values.rest === "true" || values.health.trim() === form.elements.health.value);
}

function keep(address) {
  clearTimeout(pause);
  const typed = {
    visit,
    purpose,
    unsaved,
    player: form.elements.player.value,
    ...snapshotOf(form),
    text: typedText(),
  };
  history.replaceState({ typed }, "", address);
  if (unsaved && isKeptByTheTab) memory.write("unsaved", typed);
}

function changed() {
  unsaved = true;
  clearTimeout(pause);
  pause = setTimeout(keep, PAUSE_MS);
}

// A session that has only expired leaves the build to whoever is at the page. Signing out does not.
function isOurs(typed) {
  const player = form.elements.player.value;
  return typed?.visit === visit && (!player || !typed.player || player === typed.player);
}

function bringBack(typed) {
  putBack(form, typed);
  form.elements.player.value ||= typed.player;
  unsaved = typed.unsaved;
}

function offer(typed) {
  const notice = document.getElementById("left-unsaved");
  if (typed.values.name.trim()) notice.querySelector("bdi").textContent = typed.values.name;
  notice.hidden = false;
  notice.querySelector("button").addEventListener("click", () => {
    notice.hidden = true;
    bringBack(typed);
    htmx.process(form);
    htmx.trigger(document.body, "sheet-changed");
  });
}

const [here, last] = [history.state?.typed, memory.read("unsaved")];
if ("posted" in form.dataset) {
  keep(form.dataset.posted); // or Back would ask to post it again
} else if (!isOurs(here) || here.purpose !== purpose) {
  if (isKeptByTheTab && isOurs(last) && !isShown(last)) offer(last);
} else if (!form.elements.draft.value || !isShown(here)) {
  // Otherwise it is a draft that has since been saved as it was typed, and its newer marks must stay.
  bringBack(here);
  document.addEventListener("DOMContentLoaded", () => htmx.trigger("#total", "retry"));
}

form.addEventListener("input", ({ target }) => target.id !== "rival" && changed());
document.addEventListener("sheet-changed", changed);

form.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  submittedAt = event.timeStamp;
  keep();
  if (!["save", "save:anyway", "discard"].includes(event.submitter?.value)) return;
  // Back should not warn of it again. The tab's copy stays until a page says that it was saved.
  unsaved = false;
  keep();
  if (event.submitter.value === "discard" && isKeptByTheTab) memory.write("unsaved", null);
});

// A link within the page, such as the one to the odds, makes a new place in the history.
addEventListener("hashchange", () => keep());
document.addEventListener("click", ({ target }) => unsaved && target.closest("a[href]") && keep());

// Safari on a phone never sends beforeunload, and may drop a hidden tab without another word.
const keepIfOurs = () => unsaved && visit === memory.visit() && keep();
addEventListener("pagehide", keepIfOurs);
document.addEventListener("visibilitychange", keepIfOurs);

addEventListener("beforeunload", (event) => {
  if (!unsaved || visit !== memory.visit()) return;
  keep();
  if (event.timeStamp - submittedAt > 1000) event.preventDefault();
});
