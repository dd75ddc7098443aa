import { skillText } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, changesBetween, rebaseChange, skillFromFiles, textOf, textTree } from "./index.js";

const skillOf = (words) => skillFromFiles("demo", textTree({ "SKILL.md": skillText(words.join(" ")) }));

test("any subset of changes to separate words gives those words changed and no others", async () => {
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 8 }), (wanted) => {
      const version = (changed) =>
        skillOf(wanted.map((_, index) => `${changed(index) ? "longer" : "old"}${index} and`));
      let skill = version(() => false);
      for (const [step, isWanted] of wanted.entries()) {
        const change = changesBetween(
          version((index) => index < step),
          version((index) => index <= step),
        );
        if (isWanted) skill = applyEdits(skill, rebaseChange(skill, change));
      }
      expect(textOf(skill.files, "SKILL.md")).toBe(
        textOf(version((index) => wanted[index]).files, "SKILL.md"),
      );
    }),
  );
});

test("a change that builds on one that was left out can't be made", () => {
  const [first, second, third] = ["a", "b", "c"].map((word) => skillOf([word]));
  expect(rebaseChange(first, changesBetween(second, third))).toBeUndefined();
});
