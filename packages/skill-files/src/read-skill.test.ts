import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { skillFolder, skillText, tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readFrontmatter, readSkill, scanMarkdown } from "./index.js";

test("a folder with no SKILL.md is refused, with a hint at a skill below it", () => {
  expect(() => readSkill(dirname(skillFolder("Hi")))).toThrow(/has no SKILL\.md\. Did you mean .*demo\?/);
});

test("a byte order mark, CRLF and a lower-case name read the same as a clean file", () => {
  const text = skillText("One\n\nTwo");
  const clean = readSkill(tempFolder({ "SKILL.md": text }));
  const odd = readSkill(tempFolder({ "skill.md": `\uFEFF${text.replaceAll("\n", "\r\n")}` }));
  expect(odd).toMatchObject({ name: "demo", description: clean.description, body: "One\n\nTwo" });
});

test("UTF-16 is named as the cause", () => {
  const dir = tempFolder({ "SKILL.md": Buffer.from(skillText("Hi"), "utf16le") });
  expect(() => readSkill(dir)).toThrow("not UTF-8");
});

test("evals, secrets and links out stay out of the files", () => {
  const dir = skillFolder("Hi", { "evals/evals.json": "{}", ".env": "KEY=1", "a/real.md": "text" });
  symlinkSync(join(tempFolder({ secret: "x" }), "secret"), join(dir, "out"));
  symlinkSync("a/real.md", join(dir, "alias.md"));
  const skill = readSkill(dir);
  expect([...skill.files.keys()]).toEqual(["SKILL.md", "a/real.md", "alias.md"]);
  expect([...skill.evals.keys()]).toEqual(["evals/evals.json"]);
  expect(skill.skipped.map(({ path }) => path)).toEqual([".env", "out"]);
});

const fragments = [
  "---\n",
  "---\r\n",
  "name: a\n",
  "description: ",
  "b: c",
  "\n",
  "  ",
  "`",
  "```",
  "[a](b.md)",
  "> ",
  "- ",
  "|",
  "*x",
  '"',
  "\uFEFF",
];
const markdown = fc.array(fc.constantFrom(...fragments), { maxLength: 40 }).map((parts) => parts.join(""));

test("no text crashes the readers, and every passage stands where it says", async () => {
  await fc.assert(
    fc.property(markdown, (text) => {
      expect(readFrontmatter(text).end).toBeLessThanOrEqual(text.length);
      const { codeSpans, links, blocks } = scanMarkdown(text);
      for (const passage of [...codeSpans, ...links])
        expect(text.slice(passage.start, passage.end)).toBe(passage.text);
      for (const block of blocks) expect(block.text).toHaveLength(block.end - block.start);
    }),
    { numRuns: 2000 },
  );
});

const samples = join(import.meta.dirname, "../../../../shared/samples");

describe.runIf(existsSync(samples))("public skill files (skipped unless ../shared/samples exists)", () => {
  const table = existsSync(samples) ? readFileSync(join(samples, "README.md"), "utf8") : "";
  const rows = table.split("\n").filter((line) => /^\| `\S+\/skill\.md`/i.test(line));

  test.each(rows.map((row) => row.split(" | ")))(
    "%s",
    (file, _source, _commit, _licence, _note, name, description) => {
      const skill = readSkill(join(samples, "skills", file.replace(/[|` ]/g, "")));
      expect(skill.name).toBe(name === "none" ? skill.folder : name.replaceAll("`", ""));
      const length = Number(/\(([\d,]+)\)$/.exec(description)?.[1].replace(",", "") ?? 0);
      expect([...skill.description]).toHaveLength(length);
    },
  );
});
