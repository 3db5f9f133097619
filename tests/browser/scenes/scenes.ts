// Every page, in states worth looking at. The steps use no words, so they work in any language.
import type { Page } from "@playwright/test";

import type { Server } from "../support/server.ts";
import { expect, open } from "../support/test.ts";
import { type SeededGames, seedServer } from "./seed.ts";

interface Scene {
  name: string;
  path: string;
  /** Runs once the page is open, before the clicks. */
  prepare?: (page: Page, server: Server) => Promise<unknown>;
  /** Selectors to click, in order. */
  clicks?: string[];
  /** A selector that is visible once the scene is complete. */
  shows: string;
  /** Whether it is also compared with a screenshot. */
  screenshot?: boolean;
}

const STACKED = "/game?preset=side-stacker&moves=2R,2L,3L,3R,2R,3L,4L";
/** On so small a board every value is proven, whatever the machine's speed. */
const SMALL_GAME = "placement=drop&rows=4&columns=4&inARow=3&moves=2,2,1,3,4,3,1,1";

async function damageStorage(page: Page): Promise<void> {
  await page.evaluate(() => localStorage.setItem("gridfold.v1.device-game", "{"));
  await open(page, "/game");
  await page.evaluate(() => localStorage.removeItem("gridfold.v1.device-game"));
}

async function comeBack(page: Page): Promise<void> {
  await page.evaluate(() => localStorage.setItem("gridfold.v1.returning", "on"));
  await open(page, "/");
}

async function stopServer(page: Page, server: Server): Promise<void> {
  await expect(page.locator(".tile-last")).toBeVisible();
  await page.waitForLoadState("networkidle");
  await server.stop();
}

const SIGNED_OUT: Scene[] = [
  { name: "home", path: "/", shows: "#lobby", screenshot: true },
  { name: "sign-in", path: "/", clicks: [".account", ".forgotten summary"], shows: "dialog" },
  { name: "new-game", path: "/?new=side-stacker", shows: "dialog", screenshot: true },
  { name: "device", path: STACKED, shows: ".tile-last", screenshot: true },
  { name: "device-won", path: "/game?moves=a1,a2,b2,b1", clicks: ["[data-cell=c3]"], shows: "dialog", screenshot: true },
  { name: "reversi", path: "/game?preset=reversi&moves=f5,d6,c3,d3,c4,f4,f6,f3,e6,e7", shows: ".tile-last", screenshot: true },
  { name: "device-refusal", path: "/game?moves=a1", clicks: ["[data-cell=a1]"], shows: ".notice-danger" },
  { name: "device-rules", path: "/game?rows=4&level=2", clicks: [".icon-grid"], shows: "dialog" },
  { name: "analysis", path: `/analysis?${SMALL_GAME}&move=6`, shows: ".game:not(:has(progress)):has(.note) .study-mistake", screenshot: true },
  { name: "analysis-import", path: "/analysis?moves=a1", clicks: [".study .tabs > *", ".icon-plus"], shows: "dialog" },
  { name: "puzzle", path: "/puzzle/1a14c9c086262a8b", clicks: [".icon-info"], shows: ".note-best", screenshot: true },
  { name: "practice", path: `/analysis?${SMALL_GAME}&practice=X`, shows: ".icon-eye" },
  { name: "bad-link", path: "/game?board=1,1", shows: ".state-mark-error:visible" },
  { name: "damaged", path: "/game", prepare: damageStorage, shows: "#app [role=alert]" },
  { name: "marking-setup", path: "/marking", shows: "form" },
  { name: "marking", path: "/marking", clicks: ["form .button-primary", "[data-cell=b2]", "[data-cell=d5]", "[data-cell=d5]"], shows: "[role=grid]" },
  { name: "settings", path: "/settings", shows: ".account", screenshot: true },
  { name: "reset", path: "/account/reset#secret", shows: ".account-link" },
  { name: "not-found", path: "/nowhere", shows: ".lost-tiles" },
  { name: "playground", path: "/playground", shows: ".CodeMirror-code .cm-keyword" },
];

const signedIn = (games: SeededGames): Scene[] => [
  { name: "lobby", path: "/", prepare: comeBack, shows: ".returning #lobby .rows", screenshot: true },
  { name: "account", path: "/settings", clicks: [".account"], shows: "dialog" },
  { name: "game", path: `/game/${games.playing}`, shows: ".tile-last", screenshot: true },
  { name: "game-waiting", path: `/game/${games.waiting}`, shows: ".waiting" },
  { name: "game-clocked", path: `/game/${games.clocked}`, shows: "[role=grid]" },
  { name: "game-over", path: `/game/${games.finished}`, shows: ".tile-winning" },
  { name: "game-missing", path: "/game/nothing", shows: "#app .state-mark" },
  { name: "explorer", path: "/analysis?preset=connect-four", clicks: [".study .tabs > :last-child"], shows: ".results" },
  { name: "watch", path: "/watch", shows: "#app h1" },
  { name: "duel-placing", path: `/game/${games.placing}`, shows: "[role=grid]" },
  { name: "duel", path: `/game/${games.firing}`, shows: "[role=grid]", screenshot: true },
  { name: "tournaments", path: "/tournaments", shows: ".game-row", screenshot: true },
  { name: "tournament-form", path: "/tournaments", clicks: [".tournament-new"], shows: "dialog", screenshot: true },
  { name: "tournament-open", path: `/tournament/${games.upcoming}`, clicks: [".icon-grid"], shows: ".qr-code" },
  { name: "tournament", path: `/tournament/${games.swiss}`, shows: "li:nth-child(2) .miniature", screenshot: true },
  { name: "tournament-pairings", path: `/tournament/${games.swiss}`, clicks: [".tabs > :last-child"], shows: ".pairing-score" },
  { name: "podium", path: `/tournament/${games.podium}`, clicks: [".tabs > :nth-child(2)"], shows: ".crosstable a", screenshot: true },
  { name: "projector", path: `/tournament/${games.swiss}?projector`, shows: "li:nth-child(2) .miniature", screenshot: true },
  { name: "leaderboard", path: "/leaderboard?preset=connect-four", shows: ".standings", screenshot: true },
  { name: "profile", path: "/player/Omar", shows: ".rating-tile", screenshot: true },
  { name: "computer", path: "/player/Computer 3", shows: ".computer-levels" },
  { name: "tokens", path: "/settings", clicks: [".token-new"], shows: ".token-scope" },
  { name: "inbox", path: "/leaderboard", clicks: ["button.bell"], shows: ".inbox" },
  { name: "admin", path: "/admin", clicks: [".admin-line button"], shows: ".admin-players" },
  { name: "moderation", path: "/moderation", shows: ".report" },
  { name: "recovery", path: "/game?moves=a1", prepare: (page) => page.evaluate('gridfold.crash("panicked at src/line/table.rs:10:5")'), shows: "#recovery" },
  // The server stays down from here on.
  { name: "reconnecting", path: `/game/${games.playing}`, prepare: stopServer, shows: ".connection" },
];

/** Opens each scene in turn, and calls `look` on it. */
export async function visitScenes(page: Page, server: Server, only: "all" | "screenshot", look: (name: string) => Promise<void>): Promise<void> {
  const visit = async (scenes: Scene[]) => {
    for (const { name, path, prepare, clicks = [], shows } of scenes.filter((scene) => only === "all" || scene.screenshot)) {
      await open(page, path);
      await prepare?.(page, server);
      for (const selector of clicks) await page.locator(selector).first().click();
      await expect(page.locator(shows).first(), name).toBeVisible();
      await expect(page.locator(".spinner:visible"), name).toHaveCount(0);
      await page.evaluate(() => document.fonts.ready);
      await look(name);
    }
  };
  await visit(SIGNED_OUT);
  await visit(signedIn(await seedServer(page, server)));
}
