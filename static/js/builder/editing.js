// What htmx cannot do for the builder's controls.
const form = document.getElementById("builder");
const SETTLING_MS = 500;

const isALevel = (field) => field.matches(".level [type=text]");

form.addEventListener("input", ({ target }) => {
  if (target.matches(".level [type=range]")) target.previousElementSibling.value = target.value;
  if (isALevel(target) && /^\d+$/.test(target.value)) target.nextElementSibling.value = target.value;
});

form.addEventListener("keydown", (event) => {
  const { target: level } = event;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || !isALevel(level) || !/^\d*$/.test(level.value)) return;
  event.preventDefault();
  level.value = Math.max(Number(level.value) + step, level.nextElementSibling.min);
  level.dispatchEvent(new Event("input", { bubbles: true }));
});

// Once an attack has come or gone, the second tap of two would land on whatever has moved under the finger.
let settled;
form.addEventListener("htmx:beforeRequest", ({ target, detail }) => {
  if (!target.hasAttribute("data-moves-the-page")) return;
  clearTimeout(settled);
  form.classList.add("settling");
  detail.xhr.addEventListener("loadend", () => {
    settled = setTimeout(() => form.classList.remove("settling"), SETTLING_MS);
  });
});

// The server would refuse the whole form, and the build with it.
form.addEventListener("submit", (event) => {
  const { upload, paste } = form.elements;
  const largest = form.dataset.largestFile;
  if (Math.max(upload.files[0]?.size ?? 0, paste.value.length) <= largest) return;
  event.preventDefault();
  upload.value = "";
  paste.closest("details").open = true;
  paste.select();
  document.getElementById("paste-error").textContent = `That is over ${largest / 1024} KB, more than any build needs.`;
});
