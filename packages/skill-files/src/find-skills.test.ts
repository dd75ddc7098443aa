import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { findSkills } from "./index.js";

const folderOf = (...paths) => tempFolder(Object.fromEntries(paths.map((path) => [path, skillText("Hi")])));
const under = (root, found) => found.map(({ path }) => relative(root, path));

test("skills are found in dot-folders, plugins and other skills, and not in installed packages", () => {
  const root = folderOf(
    ...[".claude/skills/a/SKILL.md", "plugins/p/skills/b/skill.md", "with space/SKILL.md"],
    ...["c/SKILL.md", "c/more/d/SKILL.md", "node_modules/e/SKILL.md", ".git/f/SKILL.md"],
  );
  const found = findSkills([join(root, "c/SKILL.md"), root]);
  expect(under(root, found)).toEqual([
    ".claude/skills/a",
    "c",
    "c/more/d",
    "plugins/p/skills/b",
    "with space",
  ]);
  expect(found.map(({ parent }) => parent)).toEqual([null, null, join(root, "c"), null, null]);
});

test("a linked skill counts once, and no link loops or leads out of a skill", () => {
  const outside = folderOf("installed/SKILL.md", "private/SKILL.md");
  const root = folderOf("z/SKILL.md");
  symlinkSync("z", join(root, "alias"));
  symlinkSync(".", join(root, "loop"));
  symlinkSync("self", join(root, "self"));
  symlinkSync(join(outside, "installed"), join(root, "installed"));
  symlinkSync(join(outside, "private"), join(root, "z/private"));
  mkdirSync(join(root, "mirror"));
  symlinkSync("../z/SKILL.md", join(root, "mirror/SKILL.md"));
  const found = findSkills([root]);
  expect(under(root, found)).toEqual(["installed", "z"]);
  expect(found.map(({ linked }) => linked)).toEqual([true, false]);
});

test("a path that is missing, or a file, is refused", () => {
  const root = tempFolder({ "notes.md": "" });
  expect(() => findSkills([join(root, "none")])).toThrow("none does not exist");
  expect(() => findSkills([join(root, "notes.md")])).toThrow("notes.md is a file");
});
