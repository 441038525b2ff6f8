// Sends a watcher's cheers, and raises everyone's over the ring at the moments at which they were given.

import { fill } from "../language.js";

const [replay, form, crowd] = ["replay", "cheers", "crowd"].map((id) => document.getElementById(id));
const [status, takeBack] = ["[role=status]", "button[value='']"].map((selector) => form.querySelector(selector));
const signs = [...form.querySelectorAll(".sign")];

const SHOWN_MS = 3200;
const ASKS_EVERY_MS = 3000;
const LATE_BY_BEATS = 4; // A friend who is watching at the same time is heard, if their cheer is no older than this.
const LANES = 4;

let cheers = [];
let shown = new Map();
let recentEvents = [0];
let lane = 0;
let lastRequest = Promise.resolve();

const keyOf = ({ event, sign, name }) => `${event} ${sign} ${name}`;

function raise({ sign, name }, count) {
  const cheer = Object.assign(document.createElement("span"), { className: `cheer ${sign}` });
  const words = signs.find((button) => button.value === sign).textContent;
  cheer.append(Object.assign(document.createElement("b"), { textContent: count > 1 ? `${words} ×${count}` : words }));
  if (name) cheer.append(Object.assign(document.createElement("bdi"), { textContent: name }));
  cheer.style.setProperty("--lane", lane % LANES);
  cheer.style.setProperty("--row", Math.floor(lane / LANES) % 2);
  lane++;
  crowd.append(cheer);
  setTimeout(() => cheer.remove(), SHOWN_MS);
}

function raiseWhatIsDue() {
  const [from, reached] = [recentEvents[0], recentEvents.at(-1)];
  for (const cheer of cheers) {
    const fresh = cheer.count - (shown.get(keyOf(cheer)) ?? 0);
    // Others' cheers from the walk-in wait for the first blow, so that none comes before the plans are turned over.
    const isDue = cheer.event >= from && cheer.event <= reached && (reached > 0 || cheer.own);
    if (!isDue || fresh <= 0) continue;
    shown.set(keyOf(cheer), cheer.count);
    raise(cheer, fresh);
  }
}

function take({ cheers: all, left, refusal }) {
  const hasCheered = all.some((cheer) => cheer.own);
  cheers = all;
  shown = new Map(all.map((cheer) => [keyOf(cheer), Math.min(shown.get(keyOf(cheer)) ?? 0, cheer.count)]));
  takeBack.hidden = !hasCheered;
  for (const button of signs) button.disabled = left === 0;
  if (refusal || hasCheered) status.textContent = refusal || fill(form.dataset.left, { number: left });
  raiseWhatIsDue();
}

// Requests go one at a time, so that an old answer never follows a new one.
function ask(options, onFailure = () => {}) {
  lastRequest = lastRequest
    .then(() => fetch(form.action, options))
    .then((response) => response.json())
    .then(take)
    .catch(onFailure);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ sign: event.submitter.value, event: recentEvents.at(-1) });
  body.set("csrfmiddlewaretoken", memory.cookie("csrftoken") ?? "");
  status.textContent = "";
  ask({ method: "POST", body }, () => (status.textContent = form.dataset.failed));
});

let lastPosition = 0;
replay.addEventListener("landed", ({ detail: { beat, position, ms } }) => {
  const isOnward = position > lastPosition && (ms > 0 || position === lastPosition + 1);
  if (position < lastPosition) shown.clear();
  recentEvents = isOnward ? [...recentEvents.slice(-LATE_BY_BEATS), beat.events] : [beat.events];
  lastPosition = position;
  raiseWhatIsDue();
});

ask();
if (!form.hidden) setInterval(() => replay.classList.contains("playing") && ask(), ASKS_EVERY_MS);
