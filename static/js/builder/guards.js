// Guards the builder against a second tap on a page that has moved, and against a file that is too large.
const form = document.getElementById("builder");
const SETTLING_MS = 500;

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
  document.getElementById("paste-error").textContent = form.dataset.tooLarge;
});
