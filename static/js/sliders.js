// A browser moves a slider as soon as it is touched, even by a thumb that only means to scroll.
// So nothing hears of it until the touch has gone sideways, or has ended as a tap.
const DECIDED_PX = 8;
let undecided = null;

function settle(keep) {
  const { slider, before } = undecided;
  undecided = null;
  if (!keep) slider.value = before;
  else if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function listen(name, handle) {
  addEventListener(name, handle, { capture: true, passive: true });
}

listen("touchstart", ({ target: slider, changedTouches: [touch] }) => {
  if (undecided) settle(false);
  if (slider.type === "range") undecided = { slider, before: slider.value, x: touch.screenX, y: touch.screenY };
});

listen("touchmove", ({ changedTouches: [touch] }) => {
  if (!undecided || undecided.scrolls) return;
  const [across, down] = [Math.abs(touch.screenX - undecided.x), Math.abs(touch.screenY - undecided.y)];
  if (across > DECIDED_PX && across > down) settle(true);
  else undecided.scrolls = down > DECIDED_PX;
});

listen("pointercancel", () => {
  if (undecided) undecided.scrolls = true;
});
listen("touchend", () => undecided && settle(!undecided.scrolls));
listen("touchcancel", () => undecided && settle(false));

listen("input", (event) => {
  if (event.target !== undecided?.slider) return;
  event.stopPropagation();
  if (undecided.scrolls) event.target.value = undecided.before;
});
