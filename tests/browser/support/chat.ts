import type { Locator, Page } from "@playwright/test";

/** The texts of the messages in view, oldest first. */
export function messages(page: Page): Locator {
  return page.getByRole("log").locator(".chat-text");
}

export function composer(page: Page): Locator {
  return page.getByRole("textbox", { name: "Message" });
}

export async function say(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press("Enter");
}

/** Opens the options of the message with this text. */
export async function choose(page: Page, text: string): Promise<void> {
  await page.locator(".chat-line", { hasText: text }).getByRole("button", { name: /^Options/ }).click();
}
