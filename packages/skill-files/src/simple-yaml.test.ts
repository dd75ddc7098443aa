import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readSimpleYaml } from "./simple-yaml.js";

const oddities = [
  ": ",
  ":",
  " #",
  "#",
  '"',
  "'",
  "''",
  "\\",
  "\\n",
  "\t",
  " ",
  "\u00a0",
  "\u2028",
  "é",
  "語",
  "😀",
  "- ",
  ", ",
  "]",
];
const word = fc.constantFrom(
  "a",
  "Use it",
  "b-c",
  "true",
  "True",
  "null",
  "no",
  "1",
  "007",
  "1.50",
  "1.2.3",
  "~",
  ".inf",
);
const text = fc
  .array(fc.oneof({ arbitrary: word, weight: 5 }, fc.constantFrom(...oddities)), { maxLength: 3 })
  .map((parts) => parts.join(""));
const value = fc.oneof(
  { arbitrary: text, weight: 4 },
  text.map((inner) => `"${inner}"`),
  text.map((inner) => `'${inner}'`),
  text.map((inner) => `[${inner}]`),
  text.map((inner) => `{"a": "${inner}", "b":[1]}`),
  fc.constantFrom("", "", ">", ">-", "|", "|-", "|+", '{"a":1,"a":2}'),
);
const key = fc.constantFrom("a", "b", "c", "d", "e-f", "true", "constructor");
const below = fc.tuple(
  fc.constantFrom("  ", "  ", "  ", "  ", "    ", " ", ""),
  fc.oneof(
    text,
    value.map((item) => `- ${item}`),
    fc.tuple(key, value).map((pair) => pair.join(": ")),
  ),
);
const entry = fc
  .tuple(key, value, fc.oneof(fc.constant([]), fc.array(below, { maxLength: 3 })))
  .map(([name, inline, lines]) => [`${name}: ${inline}`, ...lines.map((parts) => parts.join(""))].join("\n"));

test("whatever the simple reader accepts, the YAML library reads the same", async () => {
  const numRuns = Number(process.env.FUZZ_RUNS ?? 5000);
  let accepted = 0;
  await fc.assert(
    fc.property(fc.array(entry, { minLength: 1, maxLength: 2 }), (entries) => {
      const yaml = `${entries.join("\n")}\n`;
      const simple = readSimpleYaml(yaml);
      if (!simple) return;
      accepted++;
      expect(simple).toEqual(parse(yaml));
    }),
    { numRuns },
  );
  expect(accepted).toBeGreaterThan(numRuns / 20);
});
