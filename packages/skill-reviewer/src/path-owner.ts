import { posix } from "node:path";
import { escapeRegExp, type Skill, unique } from "@skills-coach/core";
import { exists, type Markdown, markdownFiles, remembered, textOf } from "@skills-coach/skill-files";
import { namesake, nearMiss } from "./evident-path.js";
import type { ReviewInput } from "./rule.js";

/** `repository` covers the plugin too, and `project` is the user's. Only the skill's own missing file is an error. */
export type Owner = "skill" | "neighbour" | "repository" | "project" | "unknown";

/** A path that the skill lacks, and where it is written. */
export interface Absence {
  file: string;
  at: number;
  /** From the skill's folder. */
  path: string;
  form: "link" | "command" | "text";
  /** It was written from the skill's folder, as in `{baseDir}/notes.md`. */
  isAnchored: boolean;
}

const standIn =
  /[*<>{}[\]$|]|\.\.\.|…|xxx|yyyy|path\/to|(^|\/)(((script|reference|skill)[-_])?(file(name)?|name)|foo|bar|example|your\w*|my\w*)[._-]/i;
/** As in `phaseN.md` and `adr-NNN.md`. */
const numberSlot = /[a-z_-](N+|X+)[._-]/;

/** A name that the reader is to replace. */
export function isStandIn(path: string): boolean {
  return standIn.test(path) || numberSlot.test(path);
}

const making =
  /(?:\bmkdir(?: -p)? |\b(?:cp|mv|rsync|ln) [^\n;&|]{1,200} |[ \t]>>? ?| --out(?:put)?[ =])["']?(?:\.\/)?([^\s"'`;&<]{1,200}?)\/?["']?\s{0,20}(?:$|[;&`<])/gm;
const madeIn = remembered(
  ({ text }: Markdown) => new Set([...text.matchAll(making)].map(([, path]) => path)),
);

/** Whether the document itself makes the path's folder, or copies something to it or to the path. */
function isMadeByText(skill: Skill, { file, path }: Absence): boolean {
  const document = markdownFiles(skill).get(file);
  if (!document) return false;
  const folder = posix.dirname(path);
  return (
    madeIn(document).has(path) || (folder !== "." && !exists(skill, folder) && madeIn(document).has(folder))
  );
}

const neighboursNamedIn = remembered(({ text }: Markdown, { neighbours }: ReviewInput) => {
  const words = new Set(text.match(/[a-z\d_][\w-]+/gi));
  return (neighbours?.() ?? []).filter(([name]) => words.has(name));
});

/** The folders around the skill that hold the path, and that its document or SKILL.md names. */
function namedHolders(input: ReviewInput, { file, path }: Absence): string[] {
  return unique([file, input.skill.entry])
    .flatMap((name) => markdownFiles(input.skill).get(name) ?? [])
    .flatMap((document) => neighboursNamedIn(document, input))
    .filter(([name, way]) => name !== input.skill.folder && input.existsOutside?.(`${way}/${path}`))
    .map(([name]) => name);
}

/** So many mentions of SKILL.md mark a text on how to write skills, whose paths are those of skills to come. */
const teachingFrom = 8;

function teachesSkills(skill: Skill, file: string): boolean {
  const texts = [textOf(skill.files, file), skill.body];
  return texts.some((text) => text.split("SKILL.md", teachingFrom + 1).length > teachingFrom);
}

const namedSkill =
  /[`*]([a-z][\w-]{2,64})[`*]{1,3} skill\b|\b([a-z\d]{1,30}(?:-[a-z\d]{1,30}){1,5}) skill\b|\b([\w-]{3,64})[`*]{0,2}['’]s\s[^.\n]{0,60}(?:\.\w+` and )?`$/g;
const ownerAfter = /^\S+ (?:in|of|from) the \W{0,3}([\w-]{3,64})\W{0,3} skill\b/g;
const otherCheckout =
  /\bgit clone\b|\bgithub\.com\/|\b(?:a|the|local|your) (?:clone|checkout)\b|\b(?:repo(?:sitory)?|project) root\b|\bsource tree\b/i;

/** Whether the text gives the path another owner, or shows the file for the reader to save. */
function isGivenAway(skill: Skill, { file, at, path }: Absence): boolean {
  const text = textOf(skill.files, file);
  if (!exists(skill, path.split("/")[0] ?? "") && otherCheckout.test(skill.body)) return true;
  if (new RegExp(`^(?:#|//) ?(?:File: )?${escapeRegExp(path)}[ \r]*$`, "m").test(text)) return true;
  const owners = [
    ...text.slice(Math.max(0, at - 800), at).matchAll(namedSkill),
    ...text.slice(at, at + path.length + 60).matchAll(ownerAfter),
  ].map((match) => match.slice(1).join(""));
  return owners.some((name) => ![skill.name, skill.folder, "skill"].includes(name));
}

/** How far apart two paths may stand, and still be parts of one list or one block of commands. */
const reach = 300;
/** Instructions this short have no room for another project, or for commands that only illustrate. */
const shortBody = 1500;

/**
 * Every project has a scripts/ folder, and so has each tool that a skill teaches. So one of its paths is the skill's
 * only where it stands among the skill's own scripts.
 */
function isOwnScript(skill: Skill, { file, at, path }: Absence): boolean {
  const folder = posix.dirname(path);
  if (folder.includes("/") && !exists(skill, folder)) return false;
  const near = textOf(skill.files, file).slice(Math.max(0, at - reach), at + path.length + reach);
  const company = unique(near.match(/\bscripts?\/[\w./-]*\w/gi) ?? []).filter((other) => other !== path);
  const own = company.filter((other) => skill.files.has(other));
  return (own.length > 0 && own.length * 2 >= company.length) || skill.body.length <= shortBody;
}

/** Whose file a path means, by what the author settled, what is on the disk, and how the skill uses the path. */
export function ownerOf(input: ReviewInput, absence: Absence): Owner {
  const { skill } = input;
  const { file, at, path, form, isAnchored } = absence;
  if (input.isProjectPath?.(path)) return "project";
  const isAbove = input.existsAbove?.(path);
  if (isAbove && !isAnchored) return "repository";
  if (!isAnchored && isMadeByText(skill, absence)) return "project";

  const holders = isAnchored || form === "link" ? [] : namedHolders(input, absence);
  const before = textOf(skill.files, file).slice(Math.max(0, at - reach), at);
  if (holders.some((name) => before.includes(name))) return "neighbour";
  if (holders.length > 0) return "unknown";

  const isLesson = teachesSkills(skill, file);
  if (nearMiss(skill, path)) return isLesson && form === "text" ? "unknown" : "skill";
  const hasNamesake = !isStandIn(path) && namesake(skill, path) !== undefined;
  if (hasNamesake && (form === "link" || !path.includes("/"))) return "skill";
  const isStrayPage = file !== skill.entry && !skill.body.includes(posix.basename(file));
  if (isAbove || isStandIn(path) || isLesson || isStrayPage) return "unknown";
  // A clone may well have the skill's name.
  if (form === "command" && before.includes("git clone")) return "unknown";
  if (isAnchored || form === "link") return "skill";
  if (isGivenAway(skill, absence)) return "unknown";
  if (!path.includes("/")) return "skill";
  const top = path.split("/")[0] ?? "";
  if (!exists(skill, top) && !skill.body.includes(`${top}/`)) return "unknown";
  // A template is meant to be copied to the project.
  const isMoved = hasNamesake && !/(^|\/)(assets|templates?)\//.test(namesake(skill, path) ?? "");
  if (/^tests?$/i.test(top) && file !== skill.entry && !isMoved) return "unknown";
  return !/^scripts?$/i.test(top) || isMoved || isOwnScript(skill, absence) ? "skill" : "unknown";
}
