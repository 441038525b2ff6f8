// Runs the switch "Hide results until I watch". A result has the class "gives-away", and its stand-in "while-hidden".
// It is loaded before the body, so that a hidden result never flashes up.
{
  const root = document.documentElement;
  const MOST_REMEMBERED = 300;

  function stored(key, value) {
    try {
      return value === undefined ? localStorage.getItem(key) : localStorage.setItem(key, value);
    } catch {
      return null; // Storage is blocked, so a choice lasts for one page.
    }
  }

  const watched = () => stored("watched")?.split(" ") ?? [];
  const marked = (part) => [part, ...part.querySelectorAll(".gives-away, .while-hidden")];

  function uncoverWatchedBattles() {
    const battles = new Set(watched());
    for (const row of document.querySelectorAll("[data-battle]")) {
      if (battles.has(row.dataset.battle))
        marked(row).forEach((each) => {
          each.classList.add("uncovered");
        });
    }
  }

  // A cover's tap shows what its own part of the page holds, and leaves alone any part inside that.
  function uncover(button) {
    const partOf = (element) => element.closest(".covers, main");
    const part = partOf(button);
    const shown = marked(part).filter((each) => partOf(each) === part);
    for (const each of shown) each.classList.add("uncovered");
    const first = shown.find((each) => each.matches(".gives-away"));
    first?.setAttribute("tabindex", "-1");
    first?.focus({ preventScroll: true });
  }

  function choose(button, choice) {
    root.classList.toggle("no-spoilers", choice === "yes");
    stored("no-spoilers", choice);
    button.parentElement.querySelector(`[data-hides-results]:not([data-hides-results=${choice}])`).focus();
  }

  function followStorage() {
    root.classList.toggle("no-spoilers", stored("no-spoilers") === "yes");
    uncoverWatchedBattles();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.dataset?.hidesResults) choose(target, target.dataset.hidesResults);
    else if (target.hasAttribute("data-uncovers")) uncover(target);
  });

  document.addEventListener("watched", ({ detail: battle }) => {
    stored("watched", [...new Set([battle, ...watched()])].slice(0, MOST_REMEMBERED).join(" "));
  });

  for (const kind of ["DOMContentLoaded", "htmx:afterSwap"]) document.addEventListener(kind, uncoverWatchedBattles);
  addEventListener("pageshow", ({ persisted }) => persisted && followStorage());
  followStorage();
}
