// What htmx cannot do for the builder: sliders, focus, and not losing unsaved work.
const form = document.getElementById("builder");

form.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.previousElementSibling.value = target.value;
  if (target.type === "number" && target.value) target.nextElementSibling.value = target.value;
  if (target.closest(".level, .attack")) document.getElementById("steps").replaceChildren();
});

form.addEventListener("click", ({ target }) => {
  if (target.matches(".remove")) document.getElementById("add-attack").focus({ preventScroll: true });
});

let retry;
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "odds") return;
  clearTimeout(retry);
  const wait = target.querySelector("[data-retry]")?.dataset.retry;
  if (wait) retry = setTimeout(() => htmx.trigger(target, "retry"), wait * 1000);
});

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "total") return;
  // A reply may still speak of an attack that has since been removed. A newer one follows it.
  const rows = [...form.querySelectorAll("[name=attack]")].map((input) => input.value);
  if (detail.requestConfig.formData.getAll("attack").some((key) => !rows.includes(key))) detail.shouldSwap = false;
  if (!detail.shouldSwap) return;
  for (const message of form.querySelectorAll("p.error:not(:empty, #paste-error)")) message.replaceChildren();
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.getElementById("total").addEventListener(name, () => {
    document.getElementById("points-error").textContent = "The arena did not answer, so these figures are out of date.";
  });
}

// Signing in from another tab changes the token that this page was drawn with.
function currentToken() {
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? form.csrfmiddlewaretoken.value;
}
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.csrfmiddlewaretoken = currentToken()));

let unsaved = "unsaved" in form.dataset;
let submittedAt = -Infinity;
form.addEventListener("input", ({ target }) => (unsaved ||= target.id !== "rival"));
document.addEventListener("sheet-changed", () => (unsaved = true));
form.addEventListener("submit", (event) => {
  form.csrfmiddlewaretoken.value = currentToken();
  submittedAt = event.timeStamp;
  // The server would refuse the whole form, and the build with it.
  const size = Math.max(form.upload.files[0]?.size ?? 0, form.paste.value.length);
  if (size > form.dataset.largestFile) {
    event.preventDefault();
    form.upload.value = "";
    form.paste.closest("details").open = true;
    form.paste.select();
    document.getElementById("paste-error").textContent = `That is over ${form.dataset.largestFile / 1024} KB, more than any build needs.`;
  }
});
addEventListener("beforeunload", (event) => {
  if (unsaved && event.timeStamp - submittedAt > 1000) event.preventDefault();
});
