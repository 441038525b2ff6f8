// Takes the open bill on to the night's first bout. It gives up its place in the history, or Back would come here again.
document.addEventListener("card-ready", ({ detail }) => location.replace(detail.address));
