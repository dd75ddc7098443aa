import { execFileSync } from "node:child_process";
import { skillFolder, skillText } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  applyEdits,
  diffTrees,
  evidentFlag,
  hashSkill,
  locate,
  readSkill,
  skillFromFiles,
  textOf,
  textTree,
  writeChanges,
} from "./index.js";

const skillWith = (text) => skillFromFiles("demo", textTree({ "SKILL.md": skillText("Hi"), "a.md": text }));

test("a splice changes the named bytes and no others", async () => {
  await fc.assert(
    fc.property(fc.string(), fc.string(), fc.string(), fc.string(), (before, old, after, text) => {
      const edit = {
        type: "splice",
        file: "a.md",
        start: before.length,
        end: before.length + old.length,
        text,
      };
      expect(textOf(applyEdits(skillWith(before + old + after), [edit]).files, "a.md")).toBe(
        before + text + after,
      );
    }),
  );
});

test("a passage is found across other line ends, and new text takes the file's", () => {
  const skill = skillWith("one\r\ntwo\r\nthree\r\n");
  const edit = { type: "splice", file: "a.md", text: "1\n2", ...locate(skill, "a.md", "one\ntwo") };
  expect(textOf(applyEdits(skill, [edit]).files, "a.md")).toBe("1\r\n2\r\nthree\r\n");
  expect(() => locate(skill, "a.md", "t")).toThrow("more than once");
});

test.each(["../x", "/etc/x", "a/../../x", "evals/evals.json", "Evals/x", ".git/hooks/x"])(
  "writing %s is refused",
  (file) => {
    expect(() => applyEdits(skillWith(""), [{ type: "write", file, text: "x" }])).toThrow("Can't edit");
  },
);

const edits = [
  { type: "write", file: "new/b.txt", text: "b" },
  { type: "splice", file: "a.sh", start: 0, end: 3, text: "pwd" },
  { type: "make_executable", file: "a.sh" },
  { type: "rename", file: "c.md", to: "d.md" },
];

test.each([
  [
    "git apply",
    (dir, before, after) => execFileSync("git", ["apply"], { cwd: dir, input: diffTrees(before, after) }),
  ],
  ["writeChanges", writeChanges],
])("%s turns the folder into the edited skill", (_, write) => {
  const dir = skillFolder("Hi", { "a.sh": "ls \nexit\n", "c.md": "c\n" });
  const skill = readSkill(dir);
  const edited = applyEdits(skill, edits);
  write(dir, skill.files, edited.files);
  expect(hashSkill(readSkill(dir))).toBe(hashSkill(edited));
});

test.each([
  ["--dry_run", ["--dry-run"], "--dry-run"],
  ["--ouput", ["--output", "--input"], "--output"],
  ["--input-file", ["--input"], "--input"],
  ["--output-dir", ["--output"], undefined],
  ["--min-size", ["--max-size"], undefined],
  ["--ma20", ["--ma50"], undefined],
  ["--stock-a", ["--stock-b"], undefined],
  ["--cache", ["--no-cache"], undefined],
  ["--lines", ["--line", "--liness"], undefined],
])("%s among %j evidently means %s", (written, known, meant) => {
  expect(evidentFlag(written, known)).toBe(meant);
});
