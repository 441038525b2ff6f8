// Every page: links and lines that copy themselves, folds that a link points into, and the menu.
document.documentElement.classList.add("js");
// It fails in a private window, and the site works without it.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));

// On plain http, as in an office, browsers have no clipboard object, and only the old command copies.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

// A link that has a poster names its sharer's language, since a chat asks for none.
function toShare(address) {
  const [url, { languageToShare }] = [new URL(address), document.body.dataset];
  if (url.searchParams.has("lang")) url.searchParams.delete("lang");
  if (languageToShare && document.querySelector("[property='og:image']")) url.searchParams.set("lang", languageToShare);
  return url.href;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  getSelection().selectAllChildren(link); // Safari's command does nothing unless something is selected
  if (!(await copy(toShare(link.href)))) return location.assign(link.href);
  getSelection().removeAllRanges();
  link.dataset.note = document.body.dataset.copied;
  link.classList.add("copied");
  setTimeout(() => link.classList.remove("copied"), 2000);
});

document.addEventListener("click", async ({ target: button }) => {
  if (!button.hasAttribute("data-copies-the-line")) return;
  const line = button.previousElementSibling;
  const { copied, selected } = document.body.dataset;
  getSelection().selectAllChildren(line);
  button.textContent = (await copy(line.textContent)) ? copied : selected;
});

function closeMenu() {
  document.querySelector(".menu")?.removeAttribute("open");
}

document.addEventListener("click", ({ target }) => target.closest(".menu") || closeMenu());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
addEventListener("pagehide", closeMenu);

function openWhatIsLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  const closedFold = () => linked?.closest("details:not([open])");
  if (!closedFold()) return;
  while (closedFold()) closedFold().open = true;
  linked.scrollIntoView();
}

for (const kind of ["DOMContentLoaded", "hashchange"]) addEventListener(kind, openWhatIsLinked);
