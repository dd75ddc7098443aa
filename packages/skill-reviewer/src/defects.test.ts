import { skillFromFiles, textTree } from "@skills-coach/skill-files";
import { skillText } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { findDefects } from "./index.js";

test("a doubtful reference is no defect to repair", () => {
  const tree = textTree({ "SKILL.md": skillText("See [a](a.md)."), "README.md": "See [b](b.md)." });
  const capabilities = { scripts: [], commands: [] };
  const { findings } = findDefects({ skill: skillFromFiles("demo", tree), capabilities });
  expect(findings.map(({ subject }) => subject)).toEqual(["path a.md"]);
});
