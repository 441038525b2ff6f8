// "Same levels for all". The server ties them too, but the hidden levels must be right if the first attack goes.
// What an attack had before stays on its row as data-untied, so that it comes back with the row after a reload.
const form = document.getElementById("builder");
const { tied } = form.elements;
const notice = document.getElementById("tying");
let isJustTied = false;

const levelsOf = (attack) => [...attack.querySelectorAll(".level input")];
const attacks = (which = "") => [...form.querySelectorAll(`.attack${which}`)];

function tie() {
  notice.hidden = !tied.checked || !attacks("[data-untied]").length;
  if (!tied.checked) return;
  const [first, ...rest] = attacks().map(levelsOf);
  for (const levels of rest)
    levels.forEach((input, index) => {
      input.value = first[index].value;
    });
}

function remember() {
  const spelt = (attack) => JSON.stringify(levelsOf(attack).map((input) => input.value));
  const [first, ...rest] = attacks();
  for (const attack of rest) if (spelt(attack) !== spelt(first)) attack.dataset.untied = spelt(attack);
}

function untie(putsBack) {
  for (const attack of attacks("[data-untied]")) {
    const before = JSON.parse(attack.dataset.untied);
    if (putsBack)
      levelsOf(attack).forEach((input, index) => {
        input.value = before[index];
      });
    delete attack.dataset.untied;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === tied && tied.checked) remember();
  else if (target === tied) untie(isJustTied);
  if (target.closest("#levels")) isJustTied = target === tied;
  tie();
});

notice.querySelector("button").addEventListener("click", () => {
  isJustTied = true;
  tied.click();
  tied.focus();
});

document.addEventListener("sheet-changed", tie);
tie();
