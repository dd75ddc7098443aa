import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { hasPython, skillFolder, skillText, tempFolder } from "@skills-coach/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { packSkill } from "./index.js";

const token = `ghp_${createHash("sha512").update("made up").digest("base64").replace(/\W/g, "").slice(0, 36)}`;
const pack = (path, options) => packSkill({ path, outputDir: tempFolder(), ...options });

test.skipIf(!hasPython)(
  "another reader finds the skill in the archive, with its run bits and nothing else",
  async () => {
    const extra = [
      "evals/evals.json",
      "node_modules/a/a.js",
      "a/__pycache__/b.pyc",
      "c.pyc",
      ".DS_Store",
      ".git/HEAD",
      "SKILL.md~",
      "old.skill",
    ];
    const dir = skillFolder("Hi", {
      ...Object.fromEntries(extra.map((path) => [path, "x"])),
      ...{ ".env": token, "run.sh": "echo hi\n", "références/語.md": "Text", "docs/evals/how.md": "" },
    });
    chmodSync(join(dir, "run.sh"), 0o700);
    symlinkSync(join(tempFolder({ key: "x" }), "key"), join(dir, "out"));
    const { file } = await pack(dir);
    const list = `import sys, zipfile
with zipfile.ZipFile(sys.argv[1]) as z:
    for i in z.infolist(): print(i.filename, oct(i.external_attr >> 16), len(z.read(i)))`;
    expect(file).toMatch(/demo\.skill$/);
    expect(
      execFileSync("python3", ["-X", "utf8", "-c", list, file], { encoding: "utf8" }).trim().split("\n"),
    ).toEqual([
      `demo/SKILL.md 0o100644 ${skillText("Hi").length}`,
      "demo/docs/evals/how.md 0o100644 0",
      "demo/run.sh 0o100755 8",
      "demo/références/語.md 0o100644 4",
    ]);
  },
);

test("the same files give the same bytes, whatever their times, modes and the time zone", async () => {
  const [first, second] = [skillFolder("Hi", { a: "1", b: "2" }), skillFolder("Hi", { b: "2", a: "1" })];
  utimesSync(join(second, "a"), 1e9, 1e9);
  chmodSync(join(second, "b"), 0o600);
  const before = readFileSync((await pack(first)).file);
  vi.stubEnv("TZ", "Pacific/Auckland");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(readFileSync((await pack(second)).file)).toEqual(before);
});

test.each([
  ["frontmatter-missing", { "SKILL.md": "Hi" }],
  ["byte-order-mark", { "SKILL.md": `\uFEFF${skillText("Hi")}` }],
  ["secret", { "scripts/a.py": `KEY = "${token}"` }],
  ["secret", { "tests/test_scan.py": `fake = "${token}"` }],
])("a skill is refused for %s, and nothing is written", async (rule, files) => {
  const outputDir = tempFolder();
  expect(await pack(skillFolder("Hi", files), { outputDir })).toMatchObject({
    file: null,
    refusals: [{ rule }],
  });
  expect(readdirSync(outputDir)).toEqual([]);
});

test("other faults are reported and packed, and the skill's folder is never written", async () => {
  const dir = skillFolder("See [this](none.md).");
  expect(await pack(dir)).toMatchObject({
    refusals: [],
    findings: [{ rule: "broken-link" }],
    files: ["SKILL.md"],
  });
  await expect(pack(dir, { outputDir: join(dir, "dist") })).rejects.toThrow("inside the skill");
});
