// A form of the class "autosave" is sent by htmx as it is tapped. If that fails, it says so and offers its button.

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (elt.matches(".autosave")) elt.classList.toggle("has-failed", xhr.status !== 200);
});
