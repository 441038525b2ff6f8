// Plays a gauntlet's fight in under eight seconds. A tap or a key skips it.
import { beats, begin, calm, jump, last, pace } from "./player.js";

const replay = document.getElementById("replay");
const aftermath = document.getElementById("aftermath");
const LONGEST_BLOWS_MS = 6000;
const SLOWEST_SPEED = 1.4;
const DOUBLE_TAP_MS = 400; // The second of two taps on the button that led here is not a wish to skip.

const isOver = () => replay.classList.contains("revealed");

function skip({ target, timeStamp }) {
  if (!isOver() && timeStamp > DOUBLE_TAP_MS && !target.closest("a, summary")) jump(last);
}

document.documentElement.addEventListener("click", skip);
document.addEventListener("keydown", (event) => {
  if (isOver() || event.target !== document.body || !["Enter", " ", "Escape"].includes(event.key)) return;
  event.preventDefault();
  jump(last);
});
replay.addEventListener("settled", ({ detail: { isLast } }) => {
  if (!isLast) return;
  aftermath.focus({ preventScroll: true });
  aftermath.querySelector(".onward").scrollIntoView({ block: "nearest" });
});

const blowsMs = beats.slice(1).reduce((sum, beat) => sum + beat.ms, 0);
pace.speed = Math.max(blowsMs / LONGEST_BLOWS_MS, SLOWEST_SPEED);
pace.introductionMs = 1200;
if (calm.matches) jump(last);
else begin();
