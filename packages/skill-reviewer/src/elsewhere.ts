import { posix } from "node:path";
import { escapeRegExp, type Skill, unique } from "@skills-coach/core";
import { exists, textOf } from "@skills-coach/skill-files";
import type { ReviewInput } from "./rule.js";

const namedSkill =
  /[`*]([a-z][\w-]{2,64})[`*]{1,2} skill\b|\b([a-z\d]{1,30}(?:-[a-z\d]{1,30}){1,5}) skill\b/g;
const otherCheckout =
  /\bgit clone\b|\bgithub\.com\/|\b(?:a|the|local|your) (?:clone|checkout)\b|\b(?:repo(?:sitory)?|project) root\b|\bsource tree\b/i;

const standIn =
  /[*<>{}[\]$|]|\.\.\.|…|xxx|yyyy|path\/to|(^|\/)(((script|reference|skill)[-_])?(file(name)?|name)|foo|bar|example|your\w*|my\w*)[._-]/i;
/** As in `phaseN.md` and `adr-NNN.md`. */
const numberSlot = /[a-z_-](N+|X+)[._-]/;

/** So many mentions of SKILL.md mark a text on how to write skills, whose paths are those of skills to come. */
const teachingFrom = 8;

/** A path that the skill lacks, and where it is written. */
interface Absence {
  file: string;
  at: number;
  path: string;
  /** It was written from the skill's folder, as in `{baseDir}/notes.md`. */
  isAnchored: boolean;
}

/** The names that stand near the word "skill", and so may be those of neighbours. */
function neighboursIn(text: string): string[] {
  const near = text.split(/\bskill\b/i, 50).flatMap((part) => [part.slice(0, 80), part.slice(-80)]);
  return unique(near.join(" ").match(/\b[a-z\d]+(?:-[a-z\d]+)+\b/g) ?? []).slice(0, 20);
}

/** Whether a folder beside the skill is named shortly before the path, and holds it. */
export function isSiblings(
  { skill, existsAbove }: ReviewInput,
  { file, at, path }: Omit<Absence, "isAnchored">,
): boolean {
  const before = textOf(skill.files, file).slice(Math.max(0, at - 300), at);
  const names = unique(
    before.match(/(?<=[`*[/])[a-z][\w-]{2,64}(?=[`*\]/])|\b[a-z\d]+(?:-[a-z\d]+)+\b/g) ?? [],
  );
  return names.some((name) => existsAbove?.(`${name}/${path}`));
}

/** Whether a document's paths say little of the skill: it teaches how to write skills, or SKILL.md never leads to it. */
export function isAside(skill: Skill, file: string): boolean {
  if (file !== skill.entry && !skill.body.includes(posix.basename(file))) return true;
  return textOf(skill.files, file).split("SKILL.md", teachingFrom + 1).length > teachingFrom;
}

/** A name that the reader is to replace. */
export function isStandIn(path: string): boolean {
  return standIn.test(path) || numberSlot.test(path);
}

/** Whether the document itself makes the path's folder, or copies something to it or to the path. */
export function isMadeByText(skill: Skill, file: string, path: string): boolean {
  const folder = posix.dirname(path);
  const places = [path, ...(folder === "." || exists(skill, folder) ? [] : [folder])].map(escapeRegExp);
  const makes = String.raw`(?:\bmkdir(?: -p)? |\b(?:cp|mv|rsync|ln) [^\n;&|]{1,200} |(?<=\s)>>? ?)`;
  return new RegExp(`${makes}["']?(?:\\./)?(?:${places.join("|")})/?["']?\\s*(?:$|[;&\`<])`, "m").test(
    textOf(skill.files, file),
  );
}

/** Whether the path may well mean a file of the user's project, of the plugin, or of another skill. */
export function mayBeElsewhere(
  { skill, existsAbove }: ReviewInput,
  { file, at, path, isAnchored }: Absence,
  { isAtTop = false } = {},
): boolean {
  if (isAside(skill, file)) return true;
  if (isAnchored) return existsAbove?.(path) ?? false;
  const text = textOf(skill.files, file);
  const top = path.split("/")[0] ?? "";
  // With no such folder, it takes SKILL.md to claim one, and no talk of another repository.
  if (!exists(skill, top) && (otherCheckout.test(skill.body) || !(isAtTop || skill.body.includes(`${top}/`))))
    return true;
  const isShownWhole = new RegExp(`^(?:#|//) ?(?:File: )?${escapeRegExp(path)}[ \r]*$`, "m").test(text);
  const isOther = (name = "") => name !== skill.name && name !== skill.folder;
  const followsAnother = [...text.slice(Math.max(0, at - 800), at).matchAll(namedSkill)].some((match) =>
    isOther(match[1] ?? match[2]),
  );
  return (
    isShownWhole || followsAnother || neighboursIn(text).some((name) => existsAbove?.(`${name}/${path}`))
  );
}
