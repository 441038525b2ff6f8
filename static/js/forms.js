// Every form that posts: a second click does nothing, and an old page still has the right token.
const PATIENCE_MS = 5000;
let sending = null;

// Signing in from another tab changes the token that this page was drawn with.
const currentToken = () => memory.cookie("csrftoken");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post" && currentToken()) detail.parameters.csrfmiddlewaretoken = currentToken();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  const token = form.elements.csrfmiddlewaretoken;
  if (!token || event.defaultPrevented) return;
  token.value = currentToken() ?? token.value;
  const staysOnThePage = submitter?.formTarget || submitter?.hasAttribute("data-downloads");
  const isRepeat = sending?.submitter === submitter && timeStamp < sending.until;
  if (isRepeat) event.preventDefault();
  else sending = { submitter, until: timeStamp + (staysOnThePage ? 600 : PATIENCE_MS) };
});

addEventListener("pageshow", () => (sending = null));
