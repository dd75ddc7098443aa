import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { frontmatterOf, readSkill } from "./index.js";

const withYaml = (yaml) => tempFolder({ "SKILL.md": `---\nname: a\ndescription: b\n${yaml}\n---\n` });
const nested = (depth) => `deep: ${"[".repeat(depth)}${"]".repeat(depth)}`;
const laughs = Array.from(
  { length: 12 },
  (_, level) => `l${level + 1}: &l${level + 1} [${`*l${level},`.repeat(9)}]`,
);

test.each([
  ["nests more than 32 levels", nested(40)],
  ["nests more than 32 levels", nested(15_000)],
  ["nests more than 32 levels", "self: &self [*self]"],
  ["expands to more than 100 aliases", ["l0: &l0 ha", ...laughs].join("\n")],
  ["is larger than 32 KB", `long: ${"a".repeat(40_000)}`],
])("frontmatter is refused when it %s", (cause, yaml) => {
  expect(() => readSkill(withYaml(yaml))).toThrow(new RegExp(`frontmatter of .*SKILL.md ${cause}`));
});

test("nesting and aliases within the limits are read", () => {
  const skill = readSkill(withYaml(`${nested(20)}\nfirst: &same x\nsecond: *same`));
  expect(frontmatterOf(skill).second).toBe("x");
});

/** Each link doubles what the next folder holds, with no loop. */
function multiplyByLinks(dir) {
  for (let level = 0; level < 20; level++) mkdirSync(join(dir, `d${level}`));
  for (let level = 0; level < 19; level++) {
    for (const name of ["a", "b"]) symlinkSync(`../d${level + 1}`, join(dir, `d${level}`, name));
  }
}

test.each([
  ["more than 200 MB", (dir) => truncateSync(join(dir, "data"), 2 ** 34)],
  ["more than 10,000 files", multiplyByLinks],
  ["more than 64 levels", (dir) => mkdirSync(join(dir, "a/".repeat(70)), { recursive: true })],
  ["up is a link that loops", (dir) => symlinkSync(".", join(dir, "up"))],
  ["self is a link that loops", (dir) => symlinkSync("self", join(dir, "self"))],
  ["pipe is a pipe", (dir) => execFileSync("mkfifo", [join(dir, "pipe")])],
])("a skill is refused: %s", (cause, spoil) => {
  const dir = skillFolder("Hi", { data: "" });
  spoil(dir);
  expect(() => readSkill(dir)).toThrow(cause);
});

test("a SKILL.md that is a pipe, or over 5 MB, is refused", () => {
  const dir = tempFolder();
  execFileSync("mkfifo", [join(dir, "SKILL.md")]);
  expect(() => readSkill(dir)).toThrow("SKILL.md is a pipe");
  expect(() => readSkill(skillFolder("a".repeat(6 * 2 ** 20)))).toThrow("larger than 5 MB");
});

test.skipIf(process.getuid?.() === 0)(
  "an unreadable file is named (skipped as root, who can read all)",
  () => {
    const dir = skillFolder("Hi", { locked: "text" });
    chmodSync(join(dir, "locked"), 0);
    expect(() => readSkill(dir)).toThrow("locked is unreadable (permission denied)");
  },
);
