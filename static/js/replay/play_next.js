// Plays a match's fights, or a night's, one after another. A reader who takes the controls is left where they are.
const replay = document.getElementById("replay");
const PAUSE_MS = "ceremony" in replay.dataset ? 6000 : 2500;
let onward;

replay.addEventListener("played-out", () => {
  const next = replay.querySelector("[rel=next]");
  if (next) onward = setTimeout(() => location.replace(next.href), PAUSE_MS);
});
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => clearTimeout(onward));
