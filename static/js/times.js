// Times in the reader's zone, and countdowns by the arena's clock, since the device's may be wrong.
import { fill, locale } from "./language.js";

const CLOSE_ENOUGH_MS = 2000; // a Date header is only good to the second
const DAYS = new Intl.NumberFormat(locale, { style: "unit", unit: "day" });
const HOURS = new Intl.NumberFormat(locale, { style: "unit", unit: "hour" });
const MINUTES = new Intl.NumberFormat(locale, { style: "unit", unit: "minute" });
let deviceAhead = null;

function setClock(date) {
  const ahead = Date.now() - Date.parse(date);
  if (Number.isFinite(ahead)) deviceAhead = Math.abs(ahead) < CLOSE_ENOUGH_MS ? 0 : ahead;
  tickCountdowns();
}

function localizeTimes() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    const when = new Date(time.dateTime);
    time.title = time.textContent;
    time.textContent = when.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  }
}

function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 48 * 60) return DAYS.format(Math.floor(minutes / (24 * 60)));
  if (minutes >= 60) return `${HOURS.format(Math.floor(minutes / 60))} ${MINUTES.format(minutes % 60)}`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tickCountdowns() {
  if (deviceAhead === null) return;
  for (const countdown of document.querySelectorAll(".countdown")) {
    const until = new Date(countdown.dataset.until);
    const seconds = Math.ceil((until - Date.now() + deviceAhead) / 1000);
    countdown.title = until.toLocaleString(locale);
    const { ticking, over } = countdown.dataset;
    countdown.textContent = seconds > 0 ? fill(ticking, { time: timeLeft(seconds) }) : over;
  }
  const hasCome = (moment) => Date.now() - deviceAhead >= Date.parse(moment);
  for (const each of document.querySelectorAll("[data-shown-from]")) each.hidden = !hasCome(each.dataset.shownFrom);
  for (const each of document.querySelectorAll("[data-shown-until]")) each.hidden = hasCome(each.dataset.shownUntil);
}

localizeTimes();
setInterval(tickCountdowns, 500);
document.addEventListener("htmx:afterSwap", () => {
  localizeTimes();
  tickCountdowns();
});
document.addEventListener("htmx:afterRequest", ({ detail }) => setClock(detail.xhr?.getResponseHeader("Date")));

// The page itself may come from a cache, so its own date would not do.
if (document.querySelector(".countdown, [data-shown-from]")) {
  fetch(document.querySelector("link[rel=icon]").href, { method: "HEAD", cache: "no-store" }).then(
    (response) => setClock(response.headers.get("Date")),
    () => {}, // the hour is shown in full until a later request gets through
  );
}
