// Every page: times in the reader's zone, countdowns, and links that copy themselves.
// Loaded before the body, so that a hidden result never flashes up.
const root = document.documentElement;
root.classList.add("js");
try {
  root.classList.toggle("no-spoilers", localStorage.getItem("no-spoilers") === "yes");
} catch {
  // Storage is blocked, so the choice lasts for one page.
}

function localizeTimes() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    const when = new Date(time.dateTime);
    time.title = time.textContent;
    time.textContent = when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function tickCountdowns() {
  const two = (number) => String(number).padStart(2, "0");
  for (const countdown of document.querySelectorAll("[data-until]")) {
    const until = new Date(countdown.dataset.until);
    const seconds = Math.ceil((until - Date.now()) / 1000);
    countdown.title = until.toLocaleString();
    countdown.textContent = seconds > 0 ? `in ${Math.floor(seconds / 60)}:${two(seconds % 60)}` : "now";
  }
}

for (const name of ["DOMContentLoaded", "htmx:afterSwap"]) {
  document.addEventListener(name, () => {
    localizeTimes();
    tickCountdowns();
  });
}
setInterval(tickCountdowns, 500);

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
