// What a part of the form holds, as plain data that can be put back: its fields' values, and its rows that come and go.
const NOT_KEPT = ["csrfmiddlewaretoken", "player", "upload", "action", "attack", "replaced", "pin", "unpin"];

const rowsIn = (part) => ["#attacks", "#replaced"].flatMap((id) => part.querySelector(id) ?? []);

export function fieldsIn(part) {
  return [...part.querySelectorAll("[name]")].filter(({ name }) => !NOT_KEPT.includes(name));
}

export function fieldValue(field) {
  if (field.type === "radio") return field.form.elements[field.name].value;
  return field.type === "checkbox" ? String(field.checked) : field.value;
}

export function snapshotOf(part) {
  return {
    parts: rowsIn(part).map((rows) => rows.innerHTML.replaceAll(' autofocus=""', "")),
    values: Object.fromEntries(fieldsIn(part).map((field) => [field.name, fieldValue(field)])),
  };
}

export function putBack(part, { parts, values }) {
  rowsIn(part).forEach((rows, index) => {
    rows.innerHTML = parts[index];
  });
  for (const field of fieldsIn(part)) {
    if (field.type === "checkbox") field.checked = values[field.name] === "true";
    else if (field.type === "radio") field.checked = values[field.name] === field.value;
    else field.value = values[field.name] ?? field.value;
  }
}
