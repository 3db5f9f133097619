import type { Page } from "@playwright/test";

import { choose, composer, messages, say } from "./support/chat.ts";
import { Member } from "./support/members.ts";
import { button } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

const tab = (page: Page, name: string) => button(page.locator(".chat"), name);

test("markup in a message and in a name is shown as text", async ({ page, server, newVisitor }) => {
  const [name, text] = ["<b>a/b</b> & 100%", `<img src=x onerror="alert(1)"><i>hi</i> &amp; {$name}`];
  await Member.signUp(server, name, page);
  const reader = await newVisitor();
  await open(reader, "/");
  await expect(reader.getByText("No messages yet")).toBeVisible();
  await open(page, "/");

  await say(page, text);

  await expect(messages(reader)).toHaveText([text]);
  await expect(composer(page)).toHaveValue("");
  await expect(reader.getByRole("log").locator("b, i, img:not(.avatar)")).toHaveCount(0);

  await say(reader, "مرحبا, said as a new guest");
  await expect(messages(page)).toHaveText([text, "مرحبا, said as a new guest"]);
  await expect(messages(page).last()).toHaveCSS("direction", "rtl");

  await reader.getByRole("log").getByRole("link", { name }).click();
  await expect(reader.getByRole("heading", { level: 1 })).toHaveText(name);
  await reader.reload();
  await expect(reader.locator(".profile h1")).toHaveText(name);
});

test("history is paged, and a message outlasts a refusal and an outage", async ({ page, server }) => {
  const ada = await Member.signUp(server, "Ada", page);
  const earlier = Array.from({ length: 45 }, (_, at) => `Message ${at + 1}`);
  for (const text of earlier) await ada.say(text);
  await open(page, "/");
  await expect(messages(page)).toHaveText(earlier.slice(5));

  await page.getByRole("button", { name: "Show older messages" }).click();
  await expect(messages(page)).toHaveText(earlier);
  await expect(page.getByRole("button", { name: "Show older messages" })).toBeHidden();

  await say(page, "🙂".repeat(401));
  await expect(page.locator(".chat").getByRole("alert")).toContainText("401");
  await expect(composer(page)).toHaveValue("🙂".repeat(401));
  await say(page, "🙂".repeat(400));
  await expect(messages(page).last()).toHaveText("🙂".repeat(400));
  await expect(messages(page).last()).toBeInViewport();

  await server.stop();
  await say(page, "Anyone there?");
  await expect(page.locator(".chat").getByRole("alert")).toContainText("The server did not answer");
  await server.start();
  await ada.say("Back again");
  await composer(page).press("Enter");
  const newest = async () => (await messages(page).allTextContents()).slice(-3);
  await expect.poll(newest).toEqual(["🙂".repeat(400), "Back again", "Anyone there?"]);
});

test("players get the spectators' chat only after the end", async ({ page, server, newVisitor }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  const id = await ada.meet(omar);
  const spectator = await newVisitor();
  await Member.signUp(server, "Sam", spectator);
  await Promise.all([open(page, `/game/${id}`), open(spectator, `/game/${id}`)]);

  await say(spectator, "Take the centre");
  await expect(messages(spectator)).toHaveText(["Take the centre"]);
  await say(page, "Good luck");
  await expect(messages(page)).toHaveText(["Good luck"]);
  await expect(tab(page, "Spectators")).toHaveCount(0);

  await composer(spectator).fill("Half a thought");
  await tab(spectator, "Players").click();
  await expect(messages(spectator)).toHaveText(["Good luck"]);
  await expect(composer(spectator)).toBeHidden();
  await tab(spectator, "Spectators").click();
  await expect(composer(spectator)).toHaveValue("Half a thought");

  await omar.mutate("resign", `gameId: "${id}"`);
  await tab(page, "Spectators").click();
  await expect(messages(page)).toHaveText(["Take the centre"]);
  await say(page, "Thanks");
  await expect(messages(spectator)).toHaveText(["Take the centre", "Thanks"]);
});

test("blocking from a message hides its author until the block is lifted", async ({ page, server }) => {
  const [ada, omar] = [await Member.signUp(server, "Ada", page), await Member.signUp(server, "Omar")];
  await omar.say("First");
  await open(page, "/");

  await choose(page, "First");
  await page.getByRole("dialog").getByRole("button", { name: "Block" }).click();
  await expect(page.getByRole("group", { name: "Messages" })).toBeFocused();
  await omar.say("Second");
  await ada.say("Quiet now");
  await expect(messages(page)).toHaveText(["Quiet now"]);

  await open(page, "/settings");
  await page.getByRole("listitem").filter({ hasText: "Omar" }).getByRole("button", { name: "Unblock" }).click();
  await expect(page.getByText("You have blocked nobody.")).toBeVisible();
  await open(page, "/");
  await expect(messages(page)).toHaveText(["First", "Second", "Quiet now"]);
});

test.describe("with rate limits", () => {
  test.use({ serverFlags: "--rate-limits on" });

  test("someone who writes too fast is told, and keeps their text", async ({ page, server }) => {
    await Member.signUp(server, "Ada", page);
    await open(page, "/");
    const isRefused = async () => {
      await expect(composer(page)).toHaveValue("");
      const reply = page.waitForResponse((response) => response.request().postDataJSON()?.operationName === "SendMessage");
      await say(page, "Again");
      return (await (await reply).text()).includes("RATE_LIMITED");
    };

    await expect.poll(isRefused, { intervals: [0], timeout: 60_000 }).toBe(true);

    await expect(page.locator(".chat").getByRole("alert")).toContainText("too fast");
    await expect(composer(page)).toHaveValue("Again");
  });
});
