// Runs after every other test, and fails when a component was drawn in none of them.
//
// The optimised wasm has no function names, so a component is known by its marks: the messages and
// CSS classes that no other source file uses. It also counts as drawn when it is the only parent
// of one that was. A context provider, or a component without marks, counts with its parent.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { SIGHTINGS } from "./support/sightings.ts";

const SOURCES = "frontend/src";

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);

function read(file: string) {
  const text = readFileSync(join(SOURCES, file), "utf8");
  const classes = captures(text, /class(?:=\{?|es!\(\s*)"([^"]+)"/g).flatMap((list) => list.split(" "));
  const keys = captures(text, /\bt!\(\s*"([^"]+)"/g);
  return {
    file,
    components: captures(text, /#\[(?:function_)?component\]\s*(?:pub(?:\(\w+\))? )?fn (\w+)/g),
    children: captures(text, /<(?:\w+::)*([A-Z]\w*)[\s/<>]/g),
    words: text.includes("<ContextProvider") ? [] : [...keys, ...classes.map((name) => `.${name}`)],
  };
}

test("every component appears in a browser test", () => {
  const seen = new Set(readFileSync(SIGHTINGS, "utf8").split("\n"));
  const files = readdirSync(SOURCES, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".rs")).map(read);
  type File = (typeof files)[number];
  const marks = (file: File) => file.words.filter((word) => files.every((other) => other === file || !other.words.includes(word)));
  const parents = (file: File) => files.filter((other) => other !== file && file.components.some((name) => other.children.includes(name)));

  const drawn = new Set(files.filter((file) => marks(file).some((mark) => seen.has(mark))));
  const sighted = files.filter((file) => file.components.length > 0 && drawn.has(file)).length;
  // A set's iterator also visits what is added on the way.
  for (const file of drawn) {
    if (parents(file).length === 1) drawn.add(parents(file)[0]);
    for (const child of files) if (marks(child).length === 0 && parents(child).includes(file)) drawn.add(child);
  }

  const components = files.filter((file) => file.components.length > 0);
  console.log(`${components.length} component files, ${sighted} of them seen by their own marks`);
  expect(sighted).toBeGreaterThan(0);
  expect(components.filter((file) => !drawn.has(file)).map(({ file }) => file)).toEqual([]);
});
