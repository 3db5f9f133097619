// Asks the browser for a push subscription. It is loaded only once a player has chosen that.

/**
 * @param {string} key The site's public VAPID key.
 * @returns {Promise<string | undefined>} The subscription as JSON, or nothing if the player refuses.
 */
export async function subscribe(key) {
  if ((await Notification.requestPermission()) !== "granted") return undefined;
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  // One that was made under another key, before the site's database was replaced, is in the way.
  const subscription = await ask().catch(async () => {
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  });
  return JSON.stringify(subscription);
}
