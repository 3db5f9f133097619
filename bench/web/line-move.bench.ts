import { cell } from "../../tests/browser/support/line-board.ts";
import { expect, open, test } from "../../tests/browser/support/test.ts";
import { percentile, report } from "./figures.ts";

const MOVES = 60;
const GAMES = {
  "Tic-Tac-Toe": "preset=tic-tac-toe",
  "Side-Stacker": "preset=side-stacker",
  "19 x 19": "rows=19&columns=19&inARow=5",
};

/** From the release of the button, by the event's own clock, to the end of the frame that draws the piece. */
function timeNextMove(label: string): { milliseconds: Promise<number> } {
  const milliseconds = new Promise<number>((resolve) => {
    const onFrame = (start: number) => {
      const drawn = document.querySelector(`[data-cell=${label}].tile-last .piece`);
      if (!drawn) return requestAnimationFrame(() => onFrame(start));
      // A message posted during a frame is delivered once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      port2.postMessage(null);
    };
    addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => onFrame(timeStamp)), { once: true });
  });
  return { milliseconds };
}

test("input to paint for a move", async ({ page }) => {
  const rows: Record<string, object> = {};
  for (const [name, query] of Object.entries(GAMES)) {
    await open(page, `/game?${query}`);
    const samples: number[] = [];
    while (samples.length < MOVES) {
      const free = page.locator(".tile:not(.tile-idle)[aria-label*=empty]");
      const label = String(await free.nth((samples.length * 37) % (await free.count())).getAttribute("data-cell"));
      const timer = await page.evaluateHandle(timeNextMove, label);
      await cell(page, label).click();
      samples.push(await timer.evaluate(({ milliseconds }) => milliseconds));
      if (await page.locator(".game-status-over").count()) await page.getByRole("button", { name: "New game" }).click();
    }
    const at = (share: number) => Math.round(percentile(samples, share));
    rows[name] = { "median ms": at(0.5), "p95 ms": at(0.95), "worst ms": at(1) };
    expect.soft(at(0.95), name).toBeLessThan(50);
  }
  report(`${MOVES} clicks on each board`, rows);
});
