import { posix } from "node:path";
import { count, lineAt } from "@skills-coach/core";
import { markdownFiles } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";

/** One finding a file: a skill that leans on its neighbours tends to do so in many places. */
export function outsideLinks({ skill }: ReviewInput): Observation[] {
  return [...markdownFiles(skill)].flatMap(([file, markdown]): Observation[] => {
    const leaves = (target: string) =>
      target.startsWith("file:") ||
      (target.includes("../") && posix.join(posix.dirname(file), target).startsWith("../"));
    const [first, ...others] = markdown.links.filter(({ text }) => leaves(text));
    if (!first) return [];
    const more = others.length > 0 ? ` The file has ${count(others.length, "more such link")}.` : "";
    return [
      {
        rule: "outside-link",
        message: `The link to ${first.text} leads out of the skill, so it breaks when the skill is installed alone.${more}`,
        fix: "Copy the file into the skill, or link to its URL.",
        file,
        line: lineAt(markdown.text, first.start),
      },
    ];
  });
}

export function unreadableFiles({ skill }: ReviewInput): Observation[] {
  return skill.skipped
    .filter(({ cause }) => cause !== "left-out" && cause !== "outside")
    .map(({ path, cause, reason }) => ({
      rule: "unreadable-file",
      severity: cause === "dangling" || cause === "name" ? "warning" : "error",
      message: `${path} is ${reason}, so it was not checked and can't be copied with the skill.`,
      fix: "Correct or remove it.",
      file: path,
      line: 1,
    }));
}
