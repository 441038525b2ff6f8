// Plays a tie's games one after another. A reader who takes the controls is left where they are.
const replay = document.getElementById("replay");
const LONGEST_GAME_MS = 30_000;
const BETWEEN_GAMES_MS = 2500;
let onward;

replay.addEventListener("played-out", () => {
  onward = setTimeout(() => location.replace(replay.querySelector("[rel=next]").href), BETWEEN_GAMES_MS);
});
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => clearTimeout(onward));

if (!location.hash && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
  replay.dispatchEvent(new CustomEvent("play-within", { detail: LONGEST_GAME_MS }));
}
