// Keeps a replay's time and takes its controls. The other modules show it, and hear of each beat three times:
// as it begins ("beat"), as its blows land ("landed"), and when it is over ("settled"). With `ms` at 0 it is a jump.
const byId = (id) => document.getElementById(id);
const [replay, scrub, play, speed] = ["replay", "scrub", "play", "speed"].map(byId);
const { beats, winner, ending } = JSON.parse(byId("script").textContent);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const INTRODUCTION_MS = 2600;
const STEP_MS = 900;
const TURNING_POINT_MS = 2000;
const SHORTEST_SHOWN_MS = 330; // quicker beats run together, and the last of them is shown
const LANDS_AT = 0.55;

const last = beats.length - 1;
let position = 0;
let turningPoint = null;
let isPlaying = false;
let waitsToBeSeen = false;
let nextBeat;
let cues = [];

function show(index, ms = 0) {
  position = Math.max(0, Math.min(index, last));
  const beat = beats[position];
  const detail = { beat, position, ms, winner, ending, opening: beats[0], isLast: position === last };
  // It is always slowed, but to call it so would say who wins.
  detail.isTurningPoint = position === turningPoint && replay.classList.contains("revealed");
  const announce = (name) => replay.dispatchEvent(new CustomEvent(name, { detail }));
  const settle = () => {
    replay.classList.toggle("ended", detail.isLast);
    if (detail.isLast) replay.classList.add("revealed");
    announce("settled");
    label();
  };

  cues.forEach(clearTimeout);
  replay.classList.remove("ended");
  replay.classList.toggle("opening", position === 0);
  scrub.value = position;
  scrub.setAttribute("aria-valuetext", position ? `Round ${beat.round}, moment ${position}` : "The start");
  byId("moment").hash = `e${beat.events}`;
  announce("beat");
  if (ms) {
    cues = [setTimeout(announce, ms * LANDS_AT, "landed"), setTimeout(settle, ms * 0.92)];
  } else {
    announce("landed");
    settle();
  }
}

function lengthOf(index) {
  const ms = index === turningPoint ? Math.max(TURNING_POINT_MS, beats[index].ms) : beats[index].ms;
  return speed.value === "every" ? Math.max(ms, STEP_MS) : ms / speed.value;
}

// Each beat is timed from when it was due, so a slow machine shows fewer of them and still ends on time.
function advance(due) {
  if (position === last) {
    pause();
    replay.dispatchEvent(new Event("played-out"));
    return;
  }
  let index = position;
  do due += lengthOf(++index);
  while (index < last && due - performance.now() < SHORTEST_SHOWN_MS);
  const ms = Math.max(due - performance.now(), SHORTEST_SHOWN_MS);
  show(index, ms);
  nextBeat = setTimeout(advance, ms, due);
}

function start(afterMs = 0) {
  isPlaying = true;
  label();
  nextBeat = setTimeout(advance, afterMs, performance.now() + afterMs);
}

function pause() {
  clearTimeout(nextBeat);
  isPlaying = waitsToBeSeen = false;
  label();
}

function label() {
  play.textContent = isPlaying ? "Pause" : position === last ? "Again" : "Play";
  byId("caption").ariaLive = isPlaying ? "off" : "polite";
  replay.classList.toggle("playing", isPlaying);
}

function toggle() {
  if (isPlaying) return pause();
  if (position === last) show(0);
  start();
}

function jump(index, ms) {
  pause();
  show(index, ms);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
  memory.write("speed", speed.value);
}

// A link names an event, as the log without scripts does.
function followLink() {
  const linked = /^#e(\d+)/.exec(location.hash);
  if (!linked) return false;
  const index = beats.findIndex((beat) => beat.events >= linked[1]);
  jump(index < 0 ? last : index);
  byId("ring").scrollIntoView();
  return true;
}

// The charts come later, since they take work. Theirs is a stretch of beats, and the biggest of those is slowed.
function findTurningPoint() {
  const { after, through } = byId("turning-point")?.dataset ?? {};
  const stretch = [...beats.keys()].filter((index) => beats[index].events > after && beats[index].events <= through);
  turningPoint = stretch.sort((one, other) => beats[other].ms - beats[one].ms)[0] ?? null;
}

// It would otherwise be over before anyone looked at its tab.
function followVisibility() {
  if (document.hidden && isPlaying) {
    pause();
    waitsToBeSeen = true;
  } else if (!document.hidden && waitsToBeSeen) {
    waitsToBeSeen = false;
    start(position ? 0 : INTRODUCTION_MS);
  }
}

const keys = {
  " ": toggle,
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1, position === last || calm.matches ? 0 : STEP_MS),
  Home: () => jump(0),
  End: () => jump(last),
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
replay.addEventListener("asked-for", ({ detail }) => jump(detail));
replay.addEventListener("htmx:afterSwap", findTurningPoint);
document.addEventListener("visibilitychange", followVisibility);
addEventListener("hashchange", followLink);
speed.addEventListener("change", () => changeSpeed(0));

speed.value = memory.read("speed") ?? speed.value;
findTurningPoint();
if (!followLink()) {
  show(0);
  waitsToBeSeen = !calm.matches;
  followVisibility();
}
