// Subscribes this browser to push messages, and tells the arena. Pages and the service worker both load it.
// biome-ignore lint/correctness/noUnusedVariables: `push.js` and the service worker use it as a global.
const subscribing = {
  Refusal: class extends Error {},

  async tellTheArena(url, fields) {
    const { token } = await (await fetch(url)).json();
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
    const reply = await fetch(url, { method: "POST", body });
    if (!reply.ok) throw Object.assign(new this.Refusal((await reply.json()).detail), { status: reply.status });
  },

  async subscribe(manager, url) {
    const { key } = await (await fetch(url)).json();
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const old = await manager.getSubscription();
    if (old && String(new Uint8Array(old.options.applicationServerKey)) !== String(bytes)) await old.unsubscribe();

    const offer = async () => {
      const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
      const { endpoint, keys } = subscription.toJSON();
      const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      await this.tellTheArena(url, { endpoint, ...keys, time_zone: timeZone });
    };
    try {
      await offer();
    } catch (error) {
      // A browser can go on holding a subscription that its push service has ended.
      if (error.status !== 410) throw error;
      await (await manager.getSubscription())?.unsubscribe();
      await offer();
    }
  },
};
