// Scripts get their sentences from the page, in `data-` attributes, and format numbers and dates in its language.
const language = document.documentElement.lang;

// The browser's own variant of that language, so that English dates are British for a British reader.
export const locale = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;

// Fills the `{named}` placeholders of a sentence.
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
