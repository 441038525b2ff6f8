// What is typed is kept with the page's place in the browser's history, so that Back and reload bring it back.
// That place can be lost to a redirect or an error, so the tab also keeps the last few builds that were left unsaved.
import { fieldsIn, putBack, snapshotOf, fieldValue } from "./snapshots.js";

const form = document.getElementById("builder");
const PAUSE_MS = 400; // Browsers limit how often history may be written.
const MOST_KEPT = 8; // The tab keeps this many builds for the arena, and as many again for contests.
const SECOND_TAP_MS = 600;

const visit = memory.visit();
const purpose = form.getAttribute("action"); // One URL shows another puzzle each day.
// A lesson's build makes no sense anywhere else, and must not take the place of a real one.
const isKeptByTheTab = !("isAnExercise" in form.dataset);
let unsaved = "posted" in form.dataset;
let submittedAt = -Infinity;
let pause;

form.autocomplete = "off"; // The browser's own memory would put old values into new rows.

function typedText() {
  const isCompared = ({ type, name }) => type !== "hidden" && name !== "health" && name !== "rest";
  return JSON.stringify(fieldsIn(form).flatMap((field) => (isCompared(field) ? fieldValue(field).trim() : [])));
}

// A Health that takes the rest may have been kept before the server had worked it out.
function isShown({ text, values }) {
  return text === typedText() && (values.rest === "true" || values.health.trim() === form.elements.health.value);
}

function keep(url) {
  clearTimeout(pause);
  const typed = {
    visit,
    purpose,
    isWorkshop: "isTheWorkshop" in form.dataset,
    unsaved,
    player: form.elements.player.value,
    ...snapshotOf(form),
    text: typedText(),
  };
  history.replaceState({ typed }, "", url);
  if (unsaved && isKeptByTheTab) keepInTheTab(typed);
}

// The server draws a build that is brought back, under that page's limits, so the tab keeps it as it would be posted.
function keepInTheTab({ parts, ...typed }) {
  const posted = new FormData(form);
  for (const name of ["csrfmiddlewaretoken", "upload", "paste", "replaced"]) posted.delete(name);
  const isTheSame = (each) => each.values.token === typed.values.token || (each.purpose === purpose && isShown(each));
  const all = [{ ...typed, query: String(new URLSearchParams(posted)) }];
  all.push(...memory.unsaved().filter((each) => !isTheSame(each)));
  const latest = (isWorkshop) => all.filter((each) => each.isWorkshop === isWorkshop).slice(0, MOST_KEPT);
  memory.keepUnsaved([...latest(typed.isWorkshop), ...latest(!typed.isWorkshop)]);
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

// A draft's page offers only a change to that draft, since saving there replaces it.
function buildToOffer() {
  const { draft, token } = form.elements;
  const others = memory.unsaved().filter((each) => isOurs(each) && each.values.token !== token.value && !isShown(each));
  if (draft.value) return others.find((each) => each.values.draft === draft.value);
  return others.find((each) => each.purpose === purpose) ?? others[0];
}

function offer() {
  const notice = document.getElementById("left-unsaved");
  const [bring, forget] = notice.querySelectorAll("button");
  const typed = isKeptByTheTab && buildToOffer();
  [notice.hidden, notice.inert] = [!typed, false];
  if (!typed) return;
  notice.querySelector("bdi").textContent = typed.values.name.trim() || notice.dataset.noName;
  bring.value = `bring:${typed.query}`;
  forget.onclick = () => {
    memory.forgetUnsaved(typed.values.token);
    notice.inert = true; // Otherwise a second tap would forget the next one.
    setTimeout(offer, SECOND_TAP_MS);
  };
}

// The build that is about to be replaced stays on offer, under a token that no form has.
function setAside(token) {
  const builds = memory.unsaved();
  for (const { values } of builds) if (values.token === token) values.token = `${token} ${Date.now()}`;
  memory.keepUnsaved(builds);
  unsaved = false; // Otherwise leaving the page would keep it again.
}

const here = history.state?.typed;
if ("posted" in form.dataset) {
  memory.forgetUnsaved(memory.read("sent")); // This page holds it now, perhaps under a new token.
  keep(form.dataset.posted); // Otherwise Back would ask to post it again.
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
  if (event.submitter?.value.startsWith("bring:")) setAside(form.elements.token.value);
  if (!["save", "save:anyway", "discard"].includes(event.submitter?.value)) return;
  // Back should not warn of it again. The tab's copy stays until a page says that it was saved.
  unsaved = false;
  keep();
  if (event.submitter.value === "discard") memory.forgetUnsaved(form.elements.token.value);
});

// Changing the language would load the page afresh. An unsaved build is posted instead, and drawn again in the new one.
document.getElementById("languages").addEventListener("submit", async (event) => {
  if (!unsaved) return;
  event.preventDefault();
  const body = new URLSearchParams({ language: event.submitter.value });
  await fetch(event.target.action, { method: "POST", body, redirect: "manual" });
  form.requestSubmit();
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
