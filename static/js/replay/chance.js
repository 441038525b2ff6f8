// The meter under the ring: both fighters' exact chances, which move as the blows land.

const [replay, meter] = ["replay", "chance"].map((id) => document.getElementById(id));
const labels = meter.querySelectorAll("b");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let chances = [];
let events = 0;
// Until the plans are turned over, the meter keeps the odds of the line-up, which tell nothing of them.
let arePlansKnown = calm.matches || !replay.classList.contains("with-plans");

function fill([red, blue]) {
  meter.style.setProperty("--red-share", red);
  meter.style.setProperty("--blue-share", blue);
}

function show() {
  const now = chances.findLast((each) => each.events <= events);
  if (!now || !(arePlansKnown || events)) return;
  fill(now.shares);
  labels.forEach((label, side) => {
    label.textContent = now.words[side];
  });
}

replay.addEventListener("landed", ({ detail }) => {
  events = detail.beat.events;
  show();
});

replay.addEventListener("animationend", ({ animationName }) => {
  if (animationName !== "turn-up") return;
  arePlansKnown = true;
  show();
});

fill([meter.dataset.red, meter.dataset.blue]);
fetch(meter.dataset.address)
  .then((response) => response.json())
  .then((answer) => {
    chances = answer.chances;
    show();
  })
  .catch(() => meter.remove()); // Odds that stood still would be wrong.
