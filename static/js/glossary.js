// A word of the game opens its entry over the page. If that cannot be fetched, its link is followed.
const sheet = document.getElementById("meaning");
let glossary;

async function entryFor(link) {
  glossary ??= new DOMParser().parseFromString(await (await fetch(link.pathname)).text(), "text/html");
  return glossary.getElementById(link.hash.slice(1)).cloneNode(true);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.term");
  if (!link || link.pathname === location.pathname || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  try {
    const entry = await entryFor(link);
    sheet.querySelector("dl").replaceChildren(...entry.children);
    if (!sheet.open) sheet.showModal();
  } catch {
    location.assign(link.href);
  }
});

// Only the backdrop is the dialog itself. The second tap of two would close what the first has opened.
sheet.addEventListener("click", ({ target, detail: taps }) => target === sheet && taps < 2 && sheet.close());
addEventListener("pagehide", () => sheet.close());
