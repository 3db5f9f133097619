import type { Page } from "@playwright/test";

import { storedText } from "./support/online.ts";
import { expect, open, test } from "./support/test.ts";

/** The whole reply. The editor draws only the lines in view. */
function reply(page: Page): Promise<string> {
  type Editor = HTMLElement & { CodeMirror: { getValue(): string } };
  return page.locator(".result-window .CodeMirror").evaluate((editor: Editor) => editor.CodeMirror.getValue());
}

async function run(page: Page, tab: string, expected: string): Promise<void> {
  await page.getByRole("button", { name: tab, exact: true }).click();
  await page.getByRole("button", { name: "Execute query" }).click();
  await expect.poll(() => reply(page)).toContain(expected);
}

test("the example tabs play a whole game while a second window watches", async ({ page, context, server }) => {
  const origins = new Set<string>();
  context.on("request", (request) => request.url().startsWith("http") && origins.add(new URL(request.url()).origin));
  await open(page, "/playground");
  await run(page, "Create", "{{alice}} is not known yet. Run the SignIn tab first.");
  await run(page, "SignIn", '"token": "');
  await run(page, "Create", "WAITING");
  await run(page, "Join", "PLAYING");
  const watcher = await context.newPage();
  await open(watcher, "/playground");
  await run(watcher, "Watch", "PlayerJoined");

  for (let move = 1; move <= 7; move += 1) await run(page, move % 2 ? "AliceMoves" : "BobMoves", `"moveCount": ${move}`);

  await run(page, "Result", '"winner": "FIRST"');
  await expect.poll(() => reply(watcher)).toContain("GameFinished");
  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await expect(page.getByRole("link", { name: "Subscription" }).first()).toBeVisible();
  expect([...origins]).toEqual([server.url]);
  expect(await context.cookies()).toEqual([]);
});

test("nothing that is typed reaches the browser's storage", async ({ page }) => {
  await open(page, "/playground");
  await page.locator(".graphiql-query-editor .CodeMirror").waitFor();
  const panes = [
    'mutation Secret($name: String!) { signUp(input: { username: $name, password: "secret password" }) { token } }',
    '{ "name": "secret name" }',
    '{ "X-Key": "gridfold_secret" }',
  ];
  await page.locator(".graphiql-editors .CodeMirror").evaluateAll((editors, texts) => {
    type Editor = HTMLElement & { CodeMirror: { setValue(text: string): void } };
    texts.forEach((text, at) => (editors[at] as Editor).CodeMirror.setValue(text));
  }, panes);

  await run(page, "Secret", '"token": "');
  await run(page, "Create", "is not known yet");

  expect(await storedText(page)).not.toMatch(/secret|graphiql/i);
});

for (const path of ["/playground", "/"]) {
  test(`${path} removes the tabs that an earlier playground stored`, async ({ server, newVisitor }) => {
    const localStorage = ["headers", "queries", "tabState"].map((name) => ({ name: `graphiql:${name}`, value: '{"Authorization":"Bearer gridfold_secret"}' }));
    const page = await newVisitor({ storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] } });

    await open(page, path);

    await expect.poll(() => storedText(page)).not.toContain("secret");
  });
}
