// Plays a battle from its log. Each line carries its own result, so no rule is known here.
const byId = (id) => document.getElementById(id);
const [replay, log, scrub, play, speed] = ["replay", "log", "scrub", "play", "speed"].map(byId);
const hideResult = byId("hide-result");
const lines = [...log.querySelectorAll("li")];
const corners = [...replay.querySelectorAll(".corner")];
const bolt = replay.querySelector(".bolt");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const STEP_MS = 900;

const sideOf = (line) => (line.classList.contains("red") ? 0 : 1);
const states = [{ health: corners.map((corner) => +corner.dataset.health), spent: [0, 0] }];
for (const line of lines) {
  const { health, spent } = structuredClone(states.at(-1));
  const side = sideOf(line);
  health[line.classList.contains("heal") ? side : 1 - side] = +line.dataset.health;
  spent[side] += line.classList.contains("lucky");
  states.push({ health, spent });
}

let position = 0;
let timer = null;

function show(next) {
  const from = position;
  position = Math.max(0, Math.min(next, lines.length));
  const line = lines[position - 1];
  const ended = position === lines.length;
  corners.forEach((corner, side) => {
    const health = states[position].health[side];
    corner.querySelector(".health").textContent = health;
    corner.querySelector("rect").style.transform = `scaleX(${health / corner.dataset.health})`;
    corner.classList.toggle("down", health === 0);
    const spent = states[position].spent[side];
    corner.querySelectorAll(".die").forEach((die, index) => die.classList.toggle("spent", index < spent));
  });
  for (let index = Math.min(from, position); index < Math.max(from, position); index++) {
    lines[index].classList.toggle("told", index < position);
  }
  lines[from - 1]?.removeAttribute("aria-current");
  if (line) {
    line.setAttribute("aria-current", "step");
    line.closest("details").open = true;
  }
  log.scrollTop = line ? line.offsetTop - log.clientHeight / 2 : 0;
  byId("caption").textContent = (ended ? byId("banner") : line)?.textContent ?? "Press Play.";
  byId("moment").hash = `e${position}`;
  scrub.value = position;
  scrub.setAttribute("aria-valuetext", `Event ${position} of ${lines.length}`);
  replay.classList.toggle("ended", ended);
  movePlayheads();
  if (ended) pause();
  if (position === from + 1 && !calm.matches) animate(line);
}

function movePlayheads() {
  for (const chart of replay.querySelectorAll(".chart")) {
    const share = Math.min((lines[position - 1]?.dataset.time ?? 0) / chart.dataset.length, 1);
    chart.querySelector(".playhead").setAttribute("d", `M${1000 * share} 0v100`);
  }
}

function animate(line) {
  const duration = STEP_MS / speed.value;
  const side = sideOf(line);
  const is = (name) => line.classList.contains(name);
  const [shooter, target] = [side, 1 - side].map((each) => corners[each].querySelector(".fighter"));
  const pow = (is("heal") ? shooter : target).querySelector(".pow");
  pow.textContent = is("heal") ? `+${line.dataset.amount}` : is("hit") ? `−${line.dataset.amount}` : "Miss!";
  pow.dataset.kind = ["heal", "hit", "miss"].find(is);
  const landing = { duration: duration * 0.6, delay: is("heal") ? 0 : duration * 0.35 };
  pow.animate({ opacity: [1, 1, 0], scale: [0.6, 1.15, 1] }, landing);
  if (is("heal")) return;

  const toward = side ? -1 : 1;
  const stage = bolt.parentElement.getBoundingClientRect();
  const [start, end] = [shooter, target].map((fighter) => {
    const box = fighter.getBoundingClientRect();
    return [box.x + box.width / 2 - stage.x, box.y + box.height / 2 - stage.y];
  });
  if (is("miss")) end[1] -= 70;
  bolt.dataset.type = ["matter", "energy", "psi"].find(is);
  bolt.animate({ translate: [start, end].map(([x, y]) => `${x}px ${y}px`), opacity: [1, 1] }, duration * 0.4);
  shooter.animate({ translate: ["0", `${14 * toward}px`, "0"] }, duration * 0.35);
  const reel = { rotate: ["0deg", `${9 * toward}deg`, "0deg"] };
  target.animate(is("hit") ? reel : { translate: ["0", "0 16px", "0"] }, landing);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = position === lines.length ? "Again" : "Play";
  byId("caption").ariaLive = "polite";
}

function advance() {
  timer = setTimeout(advance, STEP_MS / speed.value);
  show(position + 1);
  if (position === lines.length) replay.dispatchEvent(new Event("played-out"));
}

function toggle() {
  if (timer) return pause();
  if (position === lines.length) show(0);
  play.textContent = "Pause";
  byId("caption").ariaLive = "off";
  advance();
}

function jump(next) {
  show(next);
  pause();
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

function playWithin(ms) {
  while ((lines.length * STEP_MS) / speed.value > ms && speed.selectedIndex < speed.length - 1) changeSpeed(1);
  toggle();
}

function followLink() {
  const linked = /^#e(\d+)/.exec(location.hash);
  if (!linked) return;
  jump(+linked[1]);
  replay.scrollIntoView();
}

const keys = {
  " ": toggle,
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1),
  Home: () => jump(0),
  End: () => jump(lines.length),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};
const buttons = { play: " ", back: "ArrowLeft", forward: "ArrowRight", "to-start": "Home", "to-end": "End" };
for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);

document.addEventListener("keydown", (event) => {
  const ownsKey = event.target.closest(event.key === " " ? "button, summary, select, [type=checkbox]" : "select");
  if (!keys[event.key] || ownsKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
scrub.addEventListener("input", () => jump(+scrub.value));
log.addEventListener("click", ({ target }) => target.closest("li") && jump(lines.indexOf(target.closest("li")) + 1));
replay.addEventListener("htmx:afterSwap", movePlayheads);
replay.addEventListener("play-within", ({ detail }) => playWithin(detail));
addEventListener("hashchange", followLink);

hideResult.checked = document.documentElement.classList.contains("no-spoilers");
hideResult.addEventListener("change", () => {
  document.documentElement.classList.toggle("no-spoilers", hideResult.checked);
  try {
    localStorage.setItem("no-spoilers", hideResult.checked ? "yes" : "no");
  } catch {
    // Storage is blocked, so the choice lasts for one page.
  }
});
followLink();
