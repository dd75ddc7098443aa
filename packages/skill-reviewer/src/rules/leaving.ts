import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { count, lineAt } from "@skills-coach/core";
import { markdownFiles } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";

/** One finding a file: a skill that leans on its neighbours tends to do so in many places. */
export function outsideLinks({ skill, existsOutside }: ReviewInput): Observation[] {
  return [...markdownFiles(skill)].flatMap(([file, markdown]) => {
    const targetOf = (link: string) =>
      posix.join(posix.dirname(file), percentDecode(link.replace(/[#?].*/, "")));
    const leaves = (link: string) =>
      link.startsWith("file:") || (link.includes("../") && targetOf(link).startsWith("../"));
    // With no ending it may be a page of the repository's site, as ../../issues is.
    const isDead = (link: string) =>
      !link.startsWith("file:") && /\.\w+$/.test(targetOf(link)) && existsOutside?.(targetOf(link)) === false;
    const leaving = markdown.links.filter(({ text }) => leaves(text));
    return [...Map.groupBy(leaving, ({ text }) => isDead(text))].flatMap(
      ([dead, [first, ...others]]): Observation[] => {
        if (!first) return [];
        const more = others.length > 0 ? ` The file has ${count(others.length, "more such link")}.` : "";
        const effect = dead
          ? "to a file that is not there"
          : "so it breaks when the skill is installed alone";
        return [
          {
            rule: dead ? "dead-outside-link" : "outside-link",
            message: `The link to ${first.text} leads out of the skill, ${effect}.${more}`,
            fix: dead ? "Correct or remove the link." : "Copy the file into the skill, or link to its URL.",
            file,
            line: lineAt(markdown.text, first.start),
          },
        ];
      },
    );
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

/** All that is left of a link after a copy or a checkout that does not keep links. */
const linkText = /^\.\.?\/[\w./-]{1,200}\.\w+$/;

/** Files that are links to the rest of the repository, or once were. One finding for each kind. */
export function sharedFiles({ skill }: ReviewInput): Observation[] {
  const links = skill.skipped.filter(({ isShared }) => isShared).map(({ path }) => path);
  const remains = [...skill.files]
    .filter(
      ([path, { content }]) =>
        /\.(md|py|sh|[cm]?[jt]s)$/.test(path) && content.length < 200 && linkText.test(content.toString()),
    )
    .map(([path]) => path);
  const kinds = [
    [
      "outside-link",
      links,
      "is a link to another part of the repository, so it breaks when the skill is installed alone",
    ],
    ["dead-outside-link", remains, "holds only a path. It was a link, and has been saved as a file"],
  ] as const;
  return kinds.flatMap(([rule, [file, ...others], fault]): Observation[] => {
    if (!file) return [];
    const more = others.length > 0 ? ` The skill has ${count(others.length, "more such file")}.` : "";
    return [
      {
        rule,
        message: `${file} ${fault}.${more}`,
        fix: "Put a copy of the file in its place.",
        file,
        line: 1,
      },
    ];
  });
}
