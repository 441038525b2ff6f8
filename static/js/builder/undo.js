// The bar's Undo takes back changes to the levels, one run of taps or keys at a time.
// When none is left it is a plain button again, which asks the server for a build that was replaced.
import { putBack, snapshotOf } from "./snapshots.js";

const [levels, undo] = ["levels", "undo"].map((id) => document.getElementById(id));
const RUN_MS = 1000;
const MOST_KEPT = 100;
const hasAReplacedBuild = !undo.disabled;
const earlier = [];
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

undo.addEventListener("click", (event) => {
  if (!earlier.length) return;
  event.preventDefault();
  present = earlier.pop();
  putBack(levels, present);
  htmx.process(levels);
  htmx.trigger(document.body, "sheet-changed");
});
