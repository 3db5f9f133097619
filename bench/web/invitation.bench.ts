import { Member } from "../../tests/browser/support/members.ts";
import { button, status, takeTurns } from "../../tests/browser/support/online.ts";
import { expect, test } from "../../tests/browser/support/test.ts";
import { percentile, report } from "./figures.ts";

/** Lighthouse's slow 4G. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

test("from an invitation link to the first move, on a slow phone", async ({ server, newVisitor }) => {
  const ada = await Member.signUp(server, "Ada");
  const samples: number[] = [];
  while (samples.length < 3) {
    const { game } = await ada.mutate("createGame", "rules: { preset: CONNECT_FOUR }, seat: SECOND", "game { id }");
    const page = await newVisitor({ viewport: { width: 390, height: 750 }, isMobile: true });
    const tools = await page.context().newCDPSession(page);
    await tools.send("Network.emulateNetworkConditions", NETWORK);
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });

    const began = performance.now();
    await page.goto(`/game/${game.id}`, { waitUntil: "commit" });
    await button(page, "Join this game").click({ timeout: 60_000 });
    await takeTurns([page], "d1");
    await expect(status(page)).toContainText("Ada to move");
    samples.push(performance.now() - began);
    await page.close();
  }
  report("Three cold visits", { "An invitation": { "median ms": Math.round(percentile(samples, 0.5)) } });
});
