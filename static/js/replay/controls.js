// A replay's buttons, keys and slider, and links to a moment of it.
import { fill } from "../language.js";
import { STEP_MS, beats, begin, calm, isPlaying, jump, last, pace, position, toggle } from "./player.js";

const byId = (id) => document.getElementById(id);
const [replay, scrub, play, speed] = ["replay", "scrub", "play", "speed"].map(byId);

function label() {
  const words = byId("ring").dataset;
  if (isPlaying) play.textContent = words.pause;
  else play.textContent = position === last ? words.again : words.play;
}

function showPosition({ detail: { beat } }) {
  scrub.value = position;
  const { atStart, atMoment } = scrub.dataset;
  scrub.setAttribute("aria-valuetext", position ? fill(atMoment, { round: beat.round, moment: position }) : atStart);
  byId("moment").hash = `e${beat.events}`;
}

function noteAsWatched({ detail: { isLast } }) {
  const { battle } = replay.dataset;
  if (isLast && battle) document.dispatchEvent(new CustomEvent("watched", { detail: battle }));
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
  memory.write("speed", speed.value);
  pace.speed = speed.value;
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

// The charts load later, and name a stretch of beats as the turning point. The biggest of those beats is slowed.
function findTurningPoint() {
  const { after, through } = byId("turning-point")?.dataset ?? {};
  const stretch = [...beats.keys()].filter((index) => beats[index].events > after && beats[index].events <= through);
  pace.turningPoint = stretch.sort((one, other) => beats[other].ms - beats[one].ms)[0] ?? null;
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
replay.addEventListener("beat", showPosition);
replay.addEventListener("settled", noteAsWatched);
for (const kind of ["settled", "played-or-paused"]) replay.addEventListener(kind, label);
addEventListener("hashchange", followLink);
speed.addEventListener("change", () => changeSpeed(0));

speed.value = pace.speed = memory.read("speed") ?? speed.value;
findTurningPoint();
if (!followLink()) begin();
