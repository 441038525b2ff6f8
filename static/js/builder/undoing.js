// The bar's Undo takes back changes to the levels, one run of taps or keys at a time, and "Bring it back".
// When none is left it is a plain button again, which asks the server for a build that was replaced.
import { putBack, snapshotOf } from "./snapshots.js";

const [form, levels, undo] = ["builder", "levels", "undo"].map((id) => document.getElementById(id));
const RUN_MS = 1000;
const MOST_KEPT = 100;
const hasAReplacedBuild = !undo.disabled;
const earlier = []; // each a snapshot of the levels, with a function if it takes more to go back to it
let present = snapshotOf(levels);
let last = {};

// A Health that only follows the rest is no change of the player's.
const choices = ({ values }) =>
  JSON.stringify(values.rest === "true" ? { ...values, health: "", spent_at_first: "" } : values);

function changed({ target, timeStamp, type }) {
  const now = snapshotOf(levels);
  const isSameRun = type === "input" && target === last.target && timeStamp - last.timeStamp < RUN_MS;
  if (!isSameRun && choices(now) !== choices(present)) earlier.push(present);
  if (earlier.length > MOST_KEPT) earlier.shift();
  [present, last] = [now, target.type === "text" ? { target, timeStamp } : {}];
  undo.disabled = !earlier.length && !hasAReplacedBuild;
}

document.addEventListener("input", (event) => levels.contains(event.target) && changed(event));
document.addEventListener("sheet-changed", changed);

function goBack() {
  present = earlier.pop();
  if (present.undo) return present.undo();
  putBack(levels, present);
  htmx.process(levels);
  htmx.trigger(document.body, "sheet-changed");
}

undo.addEventListener("click", (event) => {
  if (!earlier.length) return;
  event.preventDefault();
  goBack();
});

// It has changed the name and the motto too, and perhaps no level at all.
form.addEventListener("brought-back", ({ detail }) => {
  const step = { ...detail.levels, undo: detail.undo };
  if (earlier.length && choices(earlier.at(-1)) === choices(step)) earlier.pop();
  earlier.push(step);
  undo.disabled = false;
  document.querySelector("#brought-back button").onclick = () => {
    earlier.length = earlier.indexOf(step) + 1;
    if (!earlier.length) earlier.push(step);
    goBack();
  };
});
