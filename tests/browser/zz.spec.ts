import { createGame, mutate, signUp } from "./support/online.ts";
import { open, test } from "./support/test.ts";
test("shots", async ({ page, newVisitor }) => {
  test.setTimeout(400000);
  const ar = await newVisitor({ locale: "ar-SA", colorScheme: "dark", reducedMotion: "reduce" });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const shot = async (p: any, name: string, sel: string, wide = true) => {
    await p.locator(sel).first().waitFor();
    for (const [width, height] of wide ? [[375, 720], [1200, 800]] : [[375, 720]]) {
      await p.setViewportSize({ width, height });
      await p.waitForTimeout(300);
      const path = `/tmp/online-shots/${width}-${name}.png`;
      await (name.includes("lobby") ? p.locator("#lobby").screenshot({ path }) : p.screenshot({ path }));
    }
  };
  await open(page, "/"); await page.locator(".account").click(); await shot(page, "a-signin", "dialog", false);
  await signUp(page, "Ada Lovelace of Ockham"); await signUp(ar, "ليلى");
  const open1 = await createGame(page, { rules: { preset: "GOMOKU" } });
  await createGame(ar, { rules: { preset: "BATTLESHIP" }, rated: true, timeControl: { initialSeconds: 180, incrementSeconds: 2 } });
  const gameId = await createGame(page, { rules: { preset: "SIDE_STACKER" }, rated: true, timeControl: { initialSeconds: 600, incrementSeconds: 5 } });
  await mutate(ar, "joinGame", "GameInput", { gameId });
  for (const [p, row] of [[page, 3], [ar, 3], [page, 2], [ar, 4]] as any) await mutate(p, "makeMove", "MakeMoveInput", { gameId, move: { stack: { row, side: "LEFT" } } });
  await mutate(ar, "offer", "OfferInput", { gameId, kind: "DRAW" });
  await open(ar, `/game/${gameId}`); await open(page, `/game/${gameId}`);
  await shot(page, "b-game", ".rating"); await shot(ar, "b-game-ar", ".rating");
  await page.locator(".site-nav a").first().click(); await shot(page, "c-lobby", ".lobby-games li");
  await page.locator(".hero-actions a").first().click(); await shot(page, "d-new", "dialog", false);
  await page.locator("dialog summary").click(); await shot(page, "d-new2", "dialog"); await page.keyboard.press("Escape");
  await page.locator(`a[href="/game/${open1}"]`).first().click(); await shot(page, "e-wait", ".waiting");
  await mutate(page, "resign", "GameInput", { gameId });
  await shot(ar, "f-over-ar", ".rating-gain");
  await createGame(page, { invite: "ليلى" });
  await ar.locator(".site-nav a").first().click(); await ar.locator(".pairing-clocks button").first().click();
  await shot(ar, "g-invite-ar", ".summons .spinner", false); await shot(ar, "h-lobby-ar", ".lobby-games li");
});
