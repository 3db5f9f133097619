import type { Locator, Page } from "@playwright/test";

/** A cell of a line board by its label, such as `b3`: column b, third row from the top. */
export function cell(page: Page, label: string): Locator {
  return page.locator(`[role=gridcell][data-cell=${label}]`);
}

export async function clickCells(page: Page, labels: string): Promise<void> {
  for (const label of labels.split(" ")) await cell(page, label).click();
}

/** The board as a screen reader names it, one string a row: `["x..", ".o.", "..."]`. */
export function position(page: Page): Promise<string[]> {
  return page.getByRole("grid").getByRole("row").evaluateAll((rows) =>
    rows.map((row) =>
      [...row.children].map(({ ariaLabel }) => (/\b(X|Red|Black)\b/.test(ariaLabel ?? "") ? "x" : /\b(O|Yellow|White)\b/.test(ariaLabel ?? "") ? "o" : ".")).join(""),
    ),
  );
}

/** What the live region said last. */
export function announcement(page: Page): Locator {
  return page.locator("#announcer > :last-child");
}
