// Records which Yew components the browser rendered, for `components.check.ts`.
//
// The bundler lists where each component's `view` method is in the wasm's function table. A script
// in the page puts a spy in each of those slots, so the tests run the same bytes that users get.
import { appendFileSync, existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

import type { BrowserContext } from "@playwright/test";

/** One component a line. It is inside Playwright's output folder, which each run starts by emptying. */
export const RENDERED = "target/browser-tests/rendered-components.txt";

const WASM_BUILDS = join(process.env.CARGO_TARGET_DIR ?? "target", "web/wasm32-unknown-unknown");

interface Entry {
  /** Where the server has the wasm. It holds a hash, so the list of another build never matches. */
  address: string;
  slots: Record<number, string>;
}

const entries: Entry[] = ["web", "debug"]
  .map((profile) => join(WASM_BUILDS, profile))
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)))
  .filter((file) => file.endsWith(".components.json"))
  .map((file) => JSON.parse(readFileSync(file, "utf8")));

const recorded = new Set<string>();

export async function recordComponents(context: BrowserContext): Promise<void> {
  mkdirSync(dirname(RENDERED), { recursive: true });
  await context.exposeFunction("recordComponent", (name: string) => {
    if (!recorded.has(name)) appendFileSync(RENDERED, `${name}\n`);
    recorded.add(name);
  });
  await context.addInitScript(spyOnComponents, { entries, known: [...recorded] });
}

function spyOnComponents({ entries, known }: { entries: Entry[]; known: string[] }): void {
  // A table takes only wasm functions. This module makes one of a JavaScript function:
  // (module (import "m" "f" (func (param i32 i32))) (export "f" (func 0)))
  const ADAPTER = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 2, 127, 127, 0, 2, 7, 1, 1, 109, 1, 102, 0, 0, 7, 5, 1, 1, 102, 0, 0];
  const page = window as unknown as { recordComponent(name: string): void };
  const { instantiate, Instance, Module } = WebAssembly;

  const instantiateWithSpies = async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
    const instance = await instantiate(module, imports);
    const entry = entries.find(({ address }) => address === document.getElementById("app")?.dataset.wasm);
    const [table, adapter] = [instance.exports.table as WebAssembly.Table, new Module(new Uint8Array(ADAPTER))];
    for (const [slot, name] of Object.entries(entry?.slots ?? {}).filter(([, name]) => !known.includes(name))) {
      const view = table.get(Number(slot));
      const spy = (result: number, component: number) => {
        table.set(Number(slot), view);
        page.recordComponent(name);
        view(result, component);
      };
      table.set(Number(slot), new Instance(adapter, { m: { f: spy } }).exports.f);
    }
    return instance;
  };
  Object.assign(WebAssembly, { instantiate: instantiateWithSpies });
}
