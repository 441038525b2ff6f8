// Figures on the page are those of the build on the page, or else are marked as out of date.
const form = document.getElementById("builder");
const [trouble, steps] = ["trouble", "steps"].map((id) => document.getElementById(id));
const RETRY_SECONDS = 4;
const retries = new Map();
let edition = 0;

function retry(panel, seconds) {
  clearTimeout(retries.get(panel));
  if (seconds) retries.set(panel, setTimeout(() => htmx.trigger(panel, "retry"), seconds * 1000));
}

function buildChanged() {
  edition += 1;
  steps?.replaceChildren();
}

form.addEventListener("input", ({ target }) => target.closest("#levels") && buildChanged());
document.addEventListener("sheet-changed", buildChanged);

document.addEventListener("htmx:beforeRequest", ({ detail }) => (detail.xhr.edition = edition));

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === steps && detail.xhr.edition !== edition) detail.shouldSwap = false;
  if (detail.target.id !== "total") return;
  // A reply may still speak of an attack that has since been removed. A newer one follows it.
  const rows = [...form.querySelectorAll("[name=attack]")].map((input) => input.value);
  if (detail.requestConfig.formData.getAll("attack").some((key) => !rows.includes(key))) detail.shouldSwap = false;
  if (!detail.shouldSwap) return;
  for (const message of form.querySelectorAll("p.error:not(:empty, #paste-error)")) message.replaceChildren();
});

// The folds of the odds stay as the player has them while their figures are replaced. A wide screen has room for all.
const folds = new Map();
const isWide = matchMedia("(min-width: 56rem)").matches;
form.addEventListener("htmx:beforeSwap", () => {
  for (const fold of form.querySelectorAll("#odds details")) folds.set(fold.id, fold.open);
});
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "odds") return;
  for (const fold of target.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? isWide;
});

addEventListener("online", () => form.querySelectorAll(".stale").forEach((panel) => htmx.trigger(panel, "retry")));

document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  const isLive = elt.hasAttribute("data-live");
  if (isLive) {
    elt.classList.toggle("stale", !successful);
    retry(elt, successful ? elt.querySelector("[data-retry]")?.dataset.retry : RETRY_SECONDS);
  }
  if (!isLive && !successful) {
    trouble.textContent = "The arena did not answer, so that button did nothing. Try it again.";
  } else if (form.querySelector(".stale")) {
    trouble.textContent = "The arena did not answer, so the faded figures are out of date. Trying again.";
  } else {
    trouble.textContent = "";
  }
});
