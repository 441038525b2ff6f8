// Plays a match's fights, or a night's, one after another. A reader who takes the controls is left where they are.
// A page with no link onward has more to read, and is scrolled to it instead.
const replay = document.getElementById("replay");
const PAUSE_MS = "ceremony" in replay.dataset ? 6000 : 2500;
let onward;

replay.addEventListener("played-out", () => {
  const next = replay.querySelector("[rel=next]");
  const showTheBanner = () => document.getElementById("banner").scrollIntoView({ block: "nearest" });
  onward = next ? setTimeout(() => location.replace(next.href), PAUSE_MS) : setTimeout(showTheBanner, PAUSE_MS / 2);
});
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => clearTimeout(onward));
