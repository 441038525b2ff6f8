// Takes the open page on to the night's first fight. It replaces the page in the history, or Back would come here again.
document.addEventListener("night-ready", ({ detail }) => location.replace(detail.url));
