import { Member } from "./support/members.ts";
import { button } from "./support/online.ts";
import { PushService } from "./support/push-service.ts";
import { test as base, expect, open } from "./support/test.ts";

const test = base.extend<{ service: PushService }>({
  service: async ({ server }, use) => {
    const service = await PushService.start();
    await server.addFlags("--push-origins", service.origin);
    await use(service);
    service.stop();
  },
});

const place = (row: number, column: number) => `move: { place: { row: ${row}, column: ${column} } }`;

test("a push service answers 201, 410, 429 and never, and each is met as the protocol asks", async ({ server, service }) => {
  const ada = await Member.signUp(server, "Ada");
  Object.assign(service.answers, { silent: ["never"], gone: [410], busy: [429], broken: [503], moved: [307] });
  const games = new Map<string, { id: string; player: Member }>();
  for (const device of ["silent", "gone", "busy", "broken", "moved", "fine", "choosy", "left"]) {
    const player = await Member.signUp(server, device);
    const { endpoint, keys } = service.subscription(device);
    const kinds = device === "choosy" ? "GAME_OVER" : "YOUR_TURN";
    await player.mutate("subscribeToPush", `endpoint: "${endpoint}", p256dh: "${keys.p256dh}", auth: "${keys.auth}", language: "fr-FR", kinds: [${kinds}]`);
    const id = await ada.meet(player, 'rules: { preset: GOMOKU }, name: "By post"');
    if (device === "left") await player.mutate("signOut", "");
    await ada.mutate("makeMove", `gameId: "${id}", ${place(0, 0)}`);
    games.set(device, { id, player });
  }
  const counts = () => Object.fromEntries([...games.keys(), "elsewhere"].map((device) => [device, service.to(device).length]));

  await expect.poll(counts).toMatchObject({ silent: 1, gone: 1, fine: 1 });
  for (const device of ["gone", "fine"]) {
    const { id, player } = games.get(device)!;
    await player.mutate("makeMove", `gameId: "${id}", ${place(1, 1)}`);
    await ada.mutate("makeMove", `gameId: "${id}", ${place(2, 2)}`);
  }

  await expect.poll(counts, { timeout: 40_000 }).toEqual({ silent: 2, gone: 1, busy: 2, broken: 2, moved: 1, fine: 2, choosy: 0, left: 0, elsewhere: 0 });
  const [[first, second], [refused, retried]] = [service.to("fine"), service.to("busy")];
  expect(JSON.parse(first!.payload)).toEqual({
    title: "By post",
    body: "À vous de jouer contre \u2068Ada\u2069.",
    lang: "fr-FR",
    path: `/game/${games.get("fine")!.id}`,
  });
  expect(first!.claims?.aud).toBe(service.origin);
  expect(first!.headers.authorization).toContain(`k=${await ada.query<string>("pushKey")}`);
  expect(Number(first!.headers.ttl)).toBeGreaterThan(86_000);
  expect(first!.headers.topic).toMatch(/^[\w-]{1,32}$/);
  expect([second!.headers.topic === first!.headers.topic, refused!.headers.topic === first!.headers.topic]).toEqual([true, false]);
  expect(retried!.at - refused!.at, "Retry-After is kept").toBeGreaterThanOrEqual(7000);
  expect(service.pushes.indexOf(second!), "the silent one holds up nobody").toBeLessThan(service.pushes.indexOf(service.to("silent")[1]!));
  expect(await games.get("gone")!.player.query("pushedKinds")).toBeNull();
});

test("Chromium shows a delivered push, and a click opens the game", async ({ server, service, newVisitor }) => {
  const page = await newVisitor({ serviceWorkers: "allow", permissions: ["notifications"] });
  // Chromium's own push service is on the internet. The test's takes its place, and hands on what it gets.
  await page.addInitScript((subscription) => {
    PushManager.prototype.subscribe = () => Promise.resolve(subscription as unknown as PushSubscription);
    const ask = Notification.requestPermission.bind(Notification);
    Notification.requestPermission = () => {
      document.body.dataset.asked = "";
      return ask();
    };
  }, service.subscription("phone"));
  const [ada, omar] = [await Member.signUp(server, "Ada"), await Member.signUp(server, "Omar", page)];
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [it] }) => it && resolve(it.registrationId)),
  );
  await devtools.send("ServiceWorker.enable");

  await open(page, "/settings");
  await expect(button(page, "Notify me on this device")).toBeVisible();
  await expect(page.locator("body")).not.toHaveAttribute("data-asked");
  await button(page, "Notify me on this device").click();
  await page.getByLabel("An invitation").click();
  await expect(page.getByLabel("An invitation")).not.toBeChecked();
  await expect(page.locator("body")).toHaveAttribute("data-asked");
  const game = await ada.meet(omar, 'rules: { preset: GOMOKU }, name: "By post", invite: "Omar"');
  await ada.mutate("makeMove", `gameId: "${game}", ${place(7, 7)}`);
  await expect.poll(() => service.pushes.length).toBe(1);

  const shown = () => page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title, body }) => [title, body]));
  // Chromium forgets a notification that is asked for just as it is being shown. A repeat has the same tag.
  await expect(async () => {
    await devtools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId: await registered, data: service.pushes[0]!.payload });
    await page.waitForTimeout(1000);
    expect(await shown()).toEqual([["By post", "It is your turn against \u2068Ada\u2069."]]);
  }).toPass();
  // Nothing can press the system's own notification, so the worker gets the event that a press gives.
  await page.context().serviceWorkers()[0]!.evaluate(`registration.getNotifications().then(([notification]) => {
    const click = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(click, { waitUntil() {} }));
  })`);
  await expect(page).toHaveURL(`/game/${game}`);
  await expect(page.getByText("Your turn", { exact: true })).toBeVisible();
});
