// What a tab remembers from one page to the next. It is loaded before the body, since a tap may come at once.
const { cookiePrefix } = document.documentElement.dataset;
const memory = {
  cookie: (name) => new RegExp(`(?:^|; )${cookiePrefix}${name}=(\\w+)`).exec(document.cookie)?.[1],
  read(key, storage = "sessionStorage") {
    try {
      return JSON.parse(window[storage].getItem(key));
    } catch {
      return null; // Storage is blocked.
    }
  },
  write(key, value, storage = "sessionStorage") {
    try {
      window[storage].setItem(key, JSON.stringify(value));
    } catch {
      // Storage is blocked or full, and nothing depends on it.
    }
  },
  // The builds that this tab has left unsaved, latest first. Each is known by the token of its form.
  unsaved: () => (memory.read("unsaved builds") ?? []).filter(({ visit }) => visit === memory.visit()),
  keepUnsaved: (builds) => memory.write("unsaved builds", builds),
  forgetUnsaved: (token) => memory.keepUnsaved(memory.unsaved().filter(({ values }) => values.token !== token)),
  // The visit changes when somebody signs out, in any tab. Nothing kept before then may be shown after.
  visit: () => memory.cookie("visit") ?? "",
};

{
  const DOUBLE_TAP = { ms: 450, px: 20 };
  const visit = memory.visit();

  addEventListener("submit", ({ target }) => {
    if (!target.hasAttribute("data-signs-out")) return;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https, which an office may lack.
    document.cookie = `${cookiePrefix}visit=${Date.now()}; path=/; samesite=lax`;
    memory.keepUnsaved([]);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && visit !== memory.visit() && location.reload());
  addEventListener("DOMContentLoaded", () => {
    if (document.querySelector(".notice.saved")) memory.forgetUnsaved(memory.read("sent"));
  });

  // A quick answer puts a new page under the second tap of two.
  const before = memory.read("tap");
  function ignoreSecondTap(event) {
    if (!event.detail) return; // It came from the keyboard.
    const tap = { at: Date.now(), x: event.screenX, y: event.screenY };
    const isNear = before && Math.hypot(tap.x - before.x, tap.y - before.y) < DOUBLE_TAP.px;
    const mayBeDouble = event.detail > 1 || matchMedia("(pointer: coarse)").matches; // Only a mouse counts clicks.
    if (mayBeDouble && isNear && Math.abs(tap.at - before.at) < DOUBLE_TAP.ms) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button")?.form || event.target.closest("a.button")) {
      memory.write("tap", tap);
    }
  }
  addEventListener("click", ignoreSecondTap, { capture: true });
}
