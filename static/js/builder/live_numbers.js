// Keeps the total and the odds true to the build on the page, or else marks them as out of date.
import { locale } from "../language.js";

const form = document.getElementById("builder");
const [total, odds, steps, moved, trouble] = ["total", "odds", "steps", "moved", "trouble"].map((id) =>
  document.getElementById(id),
);
const RETRY_SECONDS = 4;
const DIRECTIONS = { 1: ["up", "+"], 0: ["", "±"], "-1": ["down", "−"] };
const ONE_DECIMAL = new Intl.NumberFormat(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const retries = new Map();
const changes = { levels: 0, identity: 0 };

function retry(panel, seconds) {
  clearTimeout(retries.get(panel));
  if (seconds)
    retries.set(
      panel,
      setTimeout(() => htmx.trigger(panel, "retry"), seconds * 1000),
    );
}

function levelsChanged() {
  changes.levels += 1;
  steps?.replaceChildren();
  form.classList.add("weighing");
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("#levels")) levelsChanged();
  if (target.closest("#identity")) changes.identity += 1;
});
document.addEventListener("sheet-changed", levelsChanged, { capture: true }); // This runs before htmx asks.

// Until something changes the page's own total stands, and so do the messages that it came with.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === odds && changes.levels) detail.parameters.with_total = "1";
});
document.addEventListener("htmx:beforeRequest", ({ detail }) => (detail.xhr.changes = { ...changes }));

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, xhr, requestConfig } = detail;
  if (![total, odds, steps].includes(target)) return;
  // A newer reply follows one that is about older levels, or about an attack that has just been removed.
  const rows = [...form.querySelectorAll("[name=attack]")].map((input) => input.value);
  const hasLostARow = requestConfig.formData.getAll("attack").some((key) => !rows.includes(key));
  if (xhr.changes.levels !== changes.levels || hasLostARow) detail.shouldSwap = false;
  if (!detail.shouldSwap || !(target === total || requestConfig.formData.has("with_total"))) return;
  for (const message of form.querySelectorAll("p.error:not(:empty, #paste-error)")) message.replaceChildren();
  if (target === odds && xhr.changes.identity !== changes.identity) htmx.trigger(total, "retry");
});

function showChange(by) {
  const [className, sign] = DIRECTIONS[Math.sign(by)];
  moved.className = className;
  moved.textContent = by === null ? "" : sign + ONE_DECIMAL.format(Math.abs(by));
}

// The bar shows how the last change moved the chance. Picking a style loads a page, so the tab remembers it.
let weighed = { levels: -1, chance: "posted" in form.dataset ? memory.read("chance") : null };
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== odds) return;
  form.classList.remove("weighing");
  const shown = form.querySelector("#glance b")?.dataset.thousandths;
  if (shown && weighed.levels === changes.levels) return;
  const by = shown && weighed.chance !== null ? (shown - weighed.chance) / 10 : null;
  showChange(by);
  if (!shown) return;
  weighed = { levels: changes.levels, chance: Number(shown) };
  memory.write("chance", weighed.chance);
});

// The folds of the odds stay as the player has them while the numbers are replaced. A wide screen opens them all.
const folds = new Map();
const isWide = matchMedia("(min-width: 56rem)").matches;
form.addEventListener("htmx:beforeSwap", () => {
  for (const fold of form.querySelectorAll("#odds details")) folds.set(fold.id, fold.open);
});
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== odds) return;
  for (const fold of target.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? isWide;
});

addEventListener("online", () =>
  form.querySelectorAll(".stale").forEach((panel) => {
    htmx.trigger(panel, "retry");
  }),
);

document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  const isLive = elt.hasAttribute("data-live");
  if (isLive) {
    elt.classList.toggle("stale", !successful);
    retry(elt, successful ? elt.querySelector("[data-retry]")?.dataset.retry : RETRY_SECONDS);
  }
  if (!isLive && !successful) {
    trouble.textContent = trouble.dataset.buttonFailed;
  } else if (form.querySelector(".stale")) {
    trouble.textContent = trouble.dataset.outOfDate;
  } else {
    trouble.textContent = "";
  }
});
