// Runs after every other test, and fails when a component was rendered in none of them.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { RENDERED } from "./support/components.ts";

const SOURCES = "frontend/src";

/** The Rust path of each component in a file. */
function componentsIn(file: string): string[] {
  const modules = file.replace(/\.rs$/, "").split("/").filter((name) => name !== "mod" && name !== "lib");
  const prefix = modules[0] === "bin" ? modules.slice(1) : ["gridfold_frontend", ...modules];
  const declarations = readFileSync(join(SOURCES, file), "utf8").matchAll(/^#\[(?:function_)?component\b[^]*?\bfn (\w+)/gm);
  return [...declarations].map(([, name]) => [...prefix, name].join("::"));
}

test("every component is rendered in a browser test", () => {
  expect(existsSync(RENDERED), "the app under test was built in this folder, where the bundler lists its components").toBe(true);
  const rendered = new Set(readFileSync(RENDERED, "utf8").split("\n"));
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".rs"));
  const declared = files.flatMap(componentsIn);

  expect(declared.filter((name) => !rendered.has(name)), "components that no test renders").toEqual([]);
  expect([...rendered].filter((name) => name.startsWith("gridfold_frontend::") && !declared.includes(name)), "components that this check overlooks").toEqual([]);
});
