// Every page: the reader's choice to hide results, links and lines that copy themselves, and the menu.
// Loaded before the body, so that a hidden result never flashes up.
const root = document.documentElement;
root.classList.add("js");
try {
  root.classList.toggle("no-spoilers", localStorage.getItem("no-spoilers") === "yes");
} catch {
  // Storage is blocked, so the choice lasts for one page.
}

document.addEventListener("click", ({ target }) => {
  const choice = target.dataset?.hidesResults;
  if (!choice) return;
  root.classList.toggle("no-spoilers", choice === "yes");
  target.closest("p").querySelector(`[data-hides-results]:not([data-hides-results=${choice}])`)?.focus();
  try {
    localStorage.setItem("no-spoilers", choice);
  } catch {
    // As above.
  }
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link || !navigator.clipboard || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(link.href);
    link.classList.add("copied");
    setTimeout(() => link.classList.remove("copied"), 2000);
  } catch {
    location.href = link.href;
  }
});

// Where the clipboard is not to be had, the line is left selected.
document.addEventListener("click", async ({ target: button }) => {
  if (!button.hasAttribute("data-copies-the-line")) return;
  const line = button.previousElementSibling;
  getSelection().selectAllChildren(line);
  try {
    await navigator.clipboard.writeText(line.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
});

function closeMenu() {
  document.querySelector(".menu")?.removeAttribute("open");
}

document.addEventListener("click", ({ target }) => target.closest(".menu") || closeMenu());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
addEventListener("pagehide", closeMenu);
