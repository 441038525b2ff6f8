// What htmx cannot do for the builder: keep each slider with its number, and focus in a sensible place.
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
