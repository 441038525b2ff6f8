// The − and + of each level, and the Health that pays for them. The server has the last word on that Health:
// here it only moves at once by the price that the page shows, so that a thumb held down can see when to let go.
const form = document.getElementById("builder");
const { health, rest, spent_at_first: spentAtFirst } = form.elements;
const HOLD = { afterMs: 400, everyMs: 90, hurriesAfter: 10, hurriedMs: 35 };
let holding;
let hasRepeated = false;

const limitsOf = (level) => ["lowest", "highest"].map((end) => Number(level.parentElement.dataset[end]));
const priceOf = (level) => level.closest(".level")?.querySelector(".cost");
const isReadable = (level) => /^\s*\d*\s*$/.test(level.value);

function markLimits() {
  for (const stepper of form.querySelectorAll(".stepper")) {
    const [lower, level, raise] = stepper.children;
    const [lowest, highest] = limitsOf(level);
    lower.disabled = level.value.trim() !== "" && Number(level.value) <= lowest;
    raise.disabled = Number(level.value) >= highest;
  }
}

function setHealth(level) {
  health.value = level;
  spentAtFirst.value = "";
}

// Returns whether there were the points. The total's data keeps count until the server's reply replaces it.
function pay(price, level, { onlyIfAble }) {
  const total = form.querySelector(".sum").dataset;
  const [least, most] = limitsOf(health);
  const follows = rest.checked && level !== health && isReadable(health);
  const pool = total.unspent - total.overspent - price + (follows ? Number(health.value) : 0);
  const kept = follows ? Math.min(Math.max(pool, least), most) : 0;
  if (onlyIfAble && price > 0 && pool < kept) return false;
  if (follows) setHealth(kept);
  Object.assign(total, { unspent: pool - kept, overspent: 0 });
  return true;
}

// Returns whether it moved. A held button stops when the points run out, and only a tap goes over budget.
function step(level, by, { isHeld = false } = {}) {
  const [lowest, highest] = limitsOf(level);
  const before = isReadable(level) ? Number(level.value) : lowest - by;
  const after = Math.min(Math.max(before + by, lowest), highest);
  const { cost, refund, affordable } = priceOf(level).dataset;
  if (String(after) === level.value) return false;
  if (isHeld && by > 0 && affordable && after > Number(affordable)) return false;
  const price = (after - before) * (after > before ? cost : refund);
  if (!pay(price, level, { onlyIfAble: isHeld && !affordable })) return false;
  level.value = after;
  level.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

const levelOf = (button) => button.parentElement.querySelector("input");

function repeat(button, count = 0) {
  hasRepeated = true;
  if (!step(levelOf(button), Number(button.dataset.step), { isHeld: true })) return;
  holding = setTimeout(repeat, count < HOLD.hurriesAfter ? HOLD.everyMs : HOLD.hurriedMs, button, count + 1);
}

// Nothing moves until the finger lifts or has stayed, since it may only mean to scroll.
form.addEventListener("pointerdown", ({ target, button: mouseButton }) => {
  const button = target.closest("[data-step]");
  clearTimeout(holding);
  hasRepeated = false;
  if (button && !button.disabled && !mouseButton) holding = setTimeout(repeat, HOLD.afterMs, button);
});
for (const kind of ["pointerup", "pointercancel", "blur"]) addEventListener(kind, () => clearTimeout(holding));
form.addEventListener("contextmenu", (event) => event.target.closest("[data-step]") && event.preventDefault());

form.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  event.preventDefault();
  if (!hasRepeated) step(levelOf(button), Number(button.dataset.step));
  hasRepeated = false;
});

form.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !event.target.matches(".stepper input") || !isReadable(event.target)) return;
  event.preventDefault();
  step(event.target, by, { isHeld: event.repeat });
});

// How far an attack's level can go was worked out for the others as they were. The next reply says it again.
function forgetWhatIsAffordable(but) {
  for (const price of form.querySelectorAll("[data-affordable]")) if (price !== but) delete price.dataset.affordable;
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("#levels")) forgetWhatIsAffordable(priceOf(target));
  if (target === health) rest.checked = false;
  if (target === health || target === rest) spentAtFirst.value = "";
  markLimits();
});

form.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const level = detail.target.id === "total" && detail.target.querySelector("[data-health]")?.dataset.health;
  if (level && rest.checked) setHealth(level);
  if (level) markLimits();
});

document.addEventListener("sheet-changed", markLimits);
document.addEventListener("sheet-changed", () => forgetWhatIsAffordable());
markLimits();
