// Keeps the log and the charts' playheads in step with the ring.
const [replay, log] = ["replay", "log"].map((id) => document.getElementById(id));
const rows = [...log.querySelectorAll("li")];
let told = 0;

// A link to a moment is to open on the ring, and the browser would scroll to its line.
for (const line of log.querySelectorAll("[id]")) line.removeAttribute("id");

function movePlayheads() {
  for (const chart of replay.querySelectorAll(".chart")) {
    const share = Math.min((rows[told - 1]?.dataset.time ?? 0) / chart.dataset.length, 1);
    chart.querySelector(".playhead").setAttribute("d", `M${1000 * share} 0v100`);
  }
}

function scrollToTheLatest() {
  log.scrollTop = told ? rows[told - 1].offsetTop - log.clientHeight / 2 : 0;
}

replay.addEventListener("landed", ({ detail: { position } }) => {
  rows[told - 1]?.removeAttribute("aria-current");
  for (let index = Math.min(told, position); index < Math.max(told, position); index++) {
    rows[index].classList.toggle("told", index < position);
  }
  told = position;
  const round = rows[told - 1]?.closest("details");
  for (const each of log.children) {
    each.classList.toggle("told", each.querySelector("li").classList.contains("told"));
    if ("folded" in log.dataset || each === round) each.open = each === round;
  }
  rows[told - 1]?.setAttribute("aria-current", "step");
  scrollToTheLatest();
  movePlayheads();
});

replay.addEventListener("htmx:afterSwap", movePlayheads);

log.addEventListener("click", ({ target }) => {
  const row = target.closest("li");
  if (row) replay.dispatchEvent(new CustomEvent("asked-for", { detail: rows.indexOf(row) + 1 }));
});
