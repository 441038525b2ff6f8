// Keeps a replay's time. The other modules show it, and hear of each beat three times: as it begins ("beat"),
// as its blows land ("landed"), and when it is over ("settled"). With `ms` at 0 it is a jump.
const byId = (id) => document.getElementById(id);
const replay = byId("replay");
export const { beats, winner, ending } = JSON.parse(byId("script").textContent);
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const last = beats.length - 1;
export const pace = {
  speed: "1",
  turningPoint: null,
  introductionMs: replay.classList.contains("with-plans") ? 7500 : 2600, // `show.css` turns the plans meanwhile.
};
export const STEP_MS = 900;

const TURNING_POINT_MS = 2000;
const SHORTEST_SHOWN_MS = 330; // Quicker beats run together, and the last of them is shown.
const LANDS_AT = 0.55;

export let position = 0;
export let isPlaying = false;
let waitsToBeSeen = false;
let nextBeat;
let cues = [];

function show(index, ms = 0) {
  position = Math.max(0, Math.min(index, last));
  const beat = beats[position];
  const detail = { beat, position, ms, winner, ending, opening: beats[0], isLast: position === last };
  // The turning point is always slowed, but naming it before the result is known would say who wins.
  detail.isTurningPoint = position === pace.turningPoint && replay.classList.contains("revealed");
  const announce = (name) => replay.dispatchEvent(new CustomEvent(name, { detail }));
  const settle = () => {
    replay.classList.toggle("ended", detail.isLast);
    if (detail.isLast) replay.classList.add("revealed");
    announce("settled");
  };

  cues.forEach(clearTimeout);
  replay.classList.remove("ended");
  replay.classList.toggle("opening", position === 0);
  announce("beat");
  if (ms) {
    cues = [setTimeout(announce, ms * LANDS_AT, "landed"), setTimeout(settle, ms * 0.92)];
  } else {
    announce("landed");
    settle();
  }
}

function lengthOf(index) {
  const ms = index === pace.turningPoint ? Math.max(TURNING_POINT_MS, beats[index].ms) : beats[index].ms;
  return pace.speed === "every" ? Math.max(ms, STEP_MS) : ms / pace.speed;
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
  tellOfPlaying();
  nextBeat = setTimeout(advance, afterMs, performance.now() + afterMs);
}

function pause() {
  clearTimeout(nextBeat);
  isPlaying = waitsToBeSeen = false;
  tellOfPlaying();
}

function tellOfPlaying() {
  byId("caption").ariaLive = isPlaying ? "off" : "polite";
  replay.classList.toggle("playing", isPlaying);
  replay.dispatchEvent(new Event("played-or-paused"));
}

export function toggle() {
  if (isPlaying) return pause();
  if (position === last) show(0);
  start();
}

export function jump(index, ms) {
  pause();
  show(index, ms);
}

// A replay waits while its tab is hidden, or it would be over before anyone looked.
function followVisibility() {
  if (document.hidden && isPlaying) {
    pause();
    waitsToBeSeen = true;
  } else if (!document.hidden && waitsToBeSeen) {
    waitsToBeSeen = false;
    start(position ? 0 : pace.introductionMs);
  }
}

export function begin() {
  jump(0);
  waitsToBeSeen = !calm.matches;
  followVisibility();
}

document.addEventListener("visibilitychange", followVisibility);
