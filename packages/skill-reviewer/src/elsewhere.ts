import { escapeRegExp, type Skill } from "@skills-coach/core";
import { exists, textOf } from "@skills-coach/skill-files";

const namedSkill =
  /[`*]([a-z][\w-]{2,64})[`*]{1,2} skill\b|\b([a-z\d]{1,30}(?:-[a-z\d]{1,30}){1,5}) skill\b/g;
const otherCheckout =
  /\bgit clone\b|\b(?:a|the|local|your) (?:clone|checkout)\b|\b(?:repo(?:sitory)?|project) root\b/i;

/** So many mentions of SKILL.md mark a text on how to write skills, whose paths are those of skills to come. */
const teachingFrom = 8;

/**
 * Whether a path that the skill lacks, written from no particular folder, may well mean a file of the user's project
 * or of another skill. `at` is where it stands in `file`.
 */
export function mayBeElsewhere(skill: Skill, file: string, at: number, path: string): boolean {
  const text = textOf(skill.files, file);
  const top = path.split("/")[0] ?? "";
  const isShownWhole = new RegExp(`^(?:#|//) ?(?:File: )?${escapeRegExp(path)}\\s*$`, "m").test(text);
  const teaches = text.split("SKILL.md", teachingFrom + 1).length > teachingFrom;
  const neighbours = [...text.slice(Math.max(0, at - 800), at).matchAll(namedSkill)].map(
    (match) => match[1] ?? match[2],
  );
  if (isShownWhole || teaches || neighbours.some((name) => name !== skill.name && name !== skill.folder))
    return true;
  if (exists(skill, top)) return false;
  // With no such folder, it takes SKILL.md to claim one, and no talk of another checkout.
  return otherCheckout.test(skill.body) || !skill.body.includes(`${top}/`);
}
