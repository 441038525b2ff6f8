// The fight on a visitor's home page. It plays over and over, until it is paused.
import { begin, isPlaying, toggle } from "./player.js";

const [replay, pause] = ["replay", "pause"].map((id) => document.getElementById(id));
const words = document.getElementById("ring").dataset;
const BETWEEN_MS = 3500;
let again;

replay.addEventListener("played-or-paused", () => (pause.textContent = isPlaying ? words.pause : words.play));
replay.addEventListener("played-out", () => {
  pause.textContent = words.pause;
  again = setTimeout(() => {
    again = null;
    begin();
  }, BETWEEN_MS);
});
pause.addEventListener("click", () => {
  if (!again) return toggle();
  clearTimeout(again);
  again = null;
  pause.textContent = words.play;
});
begin();
