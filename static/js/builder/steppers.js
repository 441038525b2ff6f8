// The − and + of each level, and the Health that pays for them. A + stops at the budget, however fast it is tapped,
// so the points are added up here as `gladiators/rules/costs.py` adds them. The server has the last word on Health.
const form = document.getElementById("builder");
const { health, rest, tied, spent_at_first: spentAtFirst } = form.elements;
const stopped = document.getElementById("stopped");
const HOLD = { afterMs: 400, everyMs: 90, hurriesAfter: 10, hurriedMs: 35 };
const TOLD_FOR_MS = 6000;
let holding, telling;
let hasRepeated = false;

const about = (level) => level.parentElement.dataset;
const limitsOf = (level) => [about(level).lowest, about(level).highest].map(Number);
const levelsIn = (part) => [...part.querySelectorAll(".stepper input")];
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

// Unicode has each script's digits in runs of ten, from zero.
function valueOfDigit(digit) {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - below - 1))) below += 1;
  return below % 10;
}

const read = (level) => Number(level.value.replace(/\p{Nd}/gu, valueOfDigit));
const isReadable = (level) => Number.isInteger(read(level));

// Returns what all but Health would cost, with one level changed.
function spentWith(changed, value) {
  const isMoved = (level) => level === changed || (tied.checked && about(level).key === about(changed).key);
  const pointsIn = (level) => about(level).price * (isMoved(level) ? value : read(level) || limitsOf(level)[0]);
  const sizes = [...form.querySelectorAll(".attack")].map((attack) => sum(levelsIn(attack).map(pointsIn)));
  const body = levelsIn(form).filter((level) => level !== health && !level.closest(".attack"));
  const largest = Math.max(0, ...sizes);
  const extra = Math.ceil(((sizes.length - 1) * largest) / form.querySelector(".sum").dataset.divisor);
  return largest + extra + sum(body.map(pointsIn));
}

function markLimits() {
  for (const stepper of form.querySelectorAll(".stepper")) {
    const [lower, level, raise] = stepper.children;
    const [lowest, highest] = limitsOf(level);
    lower.disabled = level.value.trim() !== "" && read(level) <= lowest;
    raise.disabled = read(level) >= highest;
  }
}

function setHealth(level) {
  health.value = level;
  spentAtFirst.value = "";
}

// The server's sentences each name a level to lower, and this picks one that names another.
function sayWhatToLower(level) {
  stopped.textContent = form.querySelector(`#total data:not([value="${about(level).key}"])`).textContent;
  clearTimeout(telling);
  telling = setTimeout(() => stopped.replaceChildren(), TOLD_FOR_MS);
}

// Moves a level by one step, and returns whether it moved.
function step(level, by) {
  const [lowest, highest] = limitsOf(level);
  const before = isReadable(level) ? read(level) : lowest - by;
  const after = Math.min(Math.max(before + by, lowest), highest);
  if (String(after) === level.value) return false;

  const [least, most] = limitsOf(health);
  const follows = rest.checked && level !== health;
  const spent = spentWith(level, after);
  const room = Math.floor((form.querySelector(".sum").dataset.budget - spent) / about(health).price);
  const needed = level === health ? after : follows ? least : read(health) || least;
  const costsMore = after > Math.max(before, lowest) && (level === health || spent > spentWith(level, before));
  if (costsMore && needed > room) {
    sayWhatToLower(level);
    return false;
  }
  level.value = after;
  if (follows && levelsIn(form).every(isReadable)) setHealth(Math.min(Math.max(room, least), most));
  level.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

const levelOf = (button) => button.parentElement.querySelector("input");

function repeat(button, count = 0) {
  hasRepeated = true;
  if (!step(levelOf(button), Number(button.dataset.step))) return;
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
  step(event.target, by);
});

form.addEventListener("input", ({ target }) => {
  stopped.replaceChildren();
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
markLimits();
