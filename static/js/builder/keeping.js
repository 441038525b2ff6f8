// What is typed is kept with the page's place in the browser's history, so that Back and reload bring it back.
// That place can be lost to a redirect or an error, so the tab also keeps the last few builds that were left unsaved.
import { fieldsIn, putBack, snapshotOf, valueOf } from "./snapshots.js";

const form = document.getElementById("builder");
const PAUSE_MS = 400; // browsers limit how often history may be written
const MOST_KEPT = 8;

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
  if (!unsaved || !isKeptByTheTab) return;
  memory.forgetUnsaved(typed.values.token);
  memory.keepUnsaved([typed, ...memory.unsaved()].slice(0, MOST_KEPT));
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

// Which draft a save goes to is the page's to say. What the other build lacks, such as a motto, stays too.
function fittedToThisPage(typed) {
  const { draft, token, follows } = snapshotOf(form).values;
  const isThisDraft = draft && draft === typed.values.draft;
  const values = { ...typed.values, draft, token, follows: isThisDraft ? typed.values.follows : follows };
  for (const name of ["name", "motto"]) if (!values[name]?.trim()) delete values[name];
  if (form.elements.copied_from.value) for (const name of ["copied_from", "heir_of"]) delete values[name];
  return { ...typed, values };
}

function show(snapshot) {
  putBack(form, snapshot);
  htmx.process(form);
  htmx.trigger(document.body, "sheet-changed");
}

function offer() {
  const [notice, done] = ["left-unsaved", "brought-back"].map((id) => document.getElementById(id));
  const isAnother = (typed) => isOurs(typed) && typed.values.token !== form.elements.token.value && !isShown(typed);
  const others = isKeptByTheTab ? memory.unsaved().filter(isAnother) : [];
  const typed = others.find((each) => each.purpose === purpose) ?? others[0];
  notice.hidden = !typed;
  if (!typed) return;
  notice.querySelector("bdi").textContent = typed.values.name.trim() || noName;

  notice.querySelector("[value=forget]").onclick = () => {
    memory.forgetUnsaved(typed.values.token);
    offer();
  };
  notice.querySelector("[value=bring]").onclick = () => {
    const [before, levels] = [form, document.getElementById("levels")].map(snapshotOf);
    const undo = () => {
      done.hidden = true;
      memory.forgetUnsaved(typed.values.token);
      memory.keepUnsaved([typed, ...memory.unsaved()]);
      show(before);
      offer();
    };
    [notice.hidden, done.hidden] = [true, false];
    // One that was for something else stays on offer there.
    if (typed.purpose === purpose) memory.forgetUnsaved(typed.values.token);
    form.elements.player.value ||= typed.player;
    show(fittedToThisPage(typed));
    keep();
    form.dispatchEvent(new CustomEvent("brought-back", { detail: { levels, undo } }));
  };
}

const here = history.state?.typed;
const noName = document.querySelector("#left-unsaved bdi").textContent;
if ("posted" in form.dataset) {
  memory.forgetUnsaved(memory.read("sent")); // this page holds it now, perhaps under a new token
  keep(form.dataset.posted); // or Back would ask to post it again
} else if (!isOurs(here) || here.purpose !== purpose) {
  offer();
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
  memory.write("sent", form.elements.token.value);
  keep();
  if (!["save", "save:anyway", "discard"].includes(event.submitter?.value)) return;
  // Back should not warn of it again. The tab's copy stays until a page says that it was saved.
  unsaved = false;
  keep();
  if (event.submitter.value === "discard") memory.forgetUnsaved(form.elements.token.value);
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
