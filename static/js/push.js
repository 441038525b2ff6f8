// Turns push messages on and off for this browser, and keeps its subscription in step with the arena.
const { player, address: subscriptionUrl } = document.querySelector("meta[name=push]").dataset;
const offer = document.getElementById("push-offer");
const canWork = isSecureContext && ["PushManager", "Notification"].every((each) => each in window);
// Only Apple's browsers have `standalone`, and on a phone they take no push until the site is on the Home Screen.
const isUninstalled = isSecureContext && !canWork && navigator.standalone === false && navigator.maxTouchPoints > 0;
const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// The browser remembers each player's answer, so that it can subscribe again if the arena has lost it.
const answer = () => memory.read(`push ${player}`, "localStorage");
const remember = (word) => memory.write(`push ${player}`, word, "localStorage");

function state() {
  if (!canWork) return isUninstalled ? "uninstalled" : "impossible";
  if (Notification.permission === "denied") return "blocked";
  return answer() === "on" && Notification.permission === "granted" ? "on" : "off";
}

// `describe` picks the trouble to show, from the sentences in the `data-` attributes of its place.
function show(describe = () => "") {
  for (const part of document.querySelectorAll("[data-if-push]")) {
    part.hidden = !part.dataset.ifPush.split(" ").includes(state());
  }
  for (const place of document.querySelectorAll("[data-push-trouble]")) place.textContent = describe(place.dataset);
}

const { Refusal } = subscribing;
const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;
const subscribe = async () => subscribing.subscribe(await pushManager(), subscriptionUrl);

async function unsubscribe() {
  const subscription = await (await pushManager()).getSubscription();
  if (!subscription) return;
  await subscribing.tellTheArena(subscriptionUrl, { endpoint: subscription.endpoint, leave: "" });
  await subscription.unsubscribe();
}

const actions = {
  async on() {
    if ((await Notification.requestPermission()) !== "granted") return;
    await subscribe();
    remember("on");
  },
  async off() {
    await unsubscribe();
    remember("off");
  },
  decline() {
    remember("off");
    offer.hidden = true;
  },
};

document.addEventListener("click", async ({ target: button }) => {
  if (!button.dataset.push) return;
  button.disabled = true;
  try {
    await actions[button.dataset.push]();
    show();
  } catch (error) {
    show(({ failed, tryLater }) => `${failed} ${error instanceof Refusal ? error.message : tryLater}`);
  }
  button.disabled = false;
});

// Renews the subscription once a day in each tab, and after each sign-in, which changes the token.
// It also drops a subscription that another player left in this browser.
async function catchUp() {
  const occasion = [player, memory.cookie("csrftoken"), timeZone, new Date().toDateString()].join();
  if (memory.read("push") === occasion) return;
  await (state() === "on" ? subscribe() : unsubscribe());
  memory.write("push", occasion);
}

show();
if (offer) offer.hidden = Boolean(answer()) || !["off", "uninstalled"].includes(state());
if (canWork && Notification.permission === "granted") {
  catchUp().catch((error) => {
    if (error instanceof Refusal) show(({ cannotSend }) => `${cannotSend} ${error.message}`);
  });
}
