import { CoachError, type Edit, escapeRegExp, isInnerPath, type Skill, type Span } from "@skills-coach/core";
import { isUtf8Text } from "./encoding.js";
import { skillFromFiles } from "./read-skill.js";
import { textOf, wholeTree } from "./tree.js";

type Splice = Extract<Edit, { type: "splice" }>;

function refuse(file: string, cause: string): never {
  throw new CoachError("input", `Can't edit ${file}: ${cause}.`);
}

/** Finds the one place where a passage stands, however its white space is laid out there. */
export function locate(skill: Skill, file: string, passage: string): Span {
  const text = textOf(skill.files, file);
  const exact = text.indexOf(passage);
  if (passage.trim() === "") refuse(file, "the passage to replace is empty");
  if (exact !== -1 && exact === text.lastIndexOf(passage))
    return { start: exact, end: exact + passage.length };
  const pattern = escapeRegExp(passage.trim()).replace(/\s+/g, "\\s+");
  const [match, second] = text.matchAll(new RegExp(pattern, "g"));
  if (!match) refuse(file, "the passage to replace is not in it");
  if (second) refuse(file, "the passage to replace stands in it more than once");
  // Indentation in front of the passage belongs to it, or the replacement's would be added to it.
  const indent = /^[ \t]/.test(passage) ? (/[ \t]*$/.exec(text.slice(0, match.index))?.[0].length ?? 0) : 0;
  return { start: match.index - indent, end: match.index + match[0].length };
}

function splice(file: string, text: string, splices: Splice[]): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  let result = "";
  let done = 0;
  for (const edit of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done || edit.end > text.length) refuse(file, "two edits overlap");
    result += text.slice(done, edit.start) + edit.text.replace(/\r?\n/g, lineEnd);
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Changes the named bytes and no others. Every offset refers to the skill as it is passed in. */
export function applyEdits(skill: Skill, edits: readonly Edit[]): Skill {
  const tree = new Map(wholeTree(skill));
  const distinct = new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values();
  for (const [file, group] of Map.groupBy(distinct, (edit) => edit.file)) {
    const to = group.find((edit) => edit.type === "rename")?.to ?? file;
    for (const path of [file, to]) {
      if (!isInnerPath(path)) refuse(path, "it is outside the skill's folder");
      if (/^evals\//i.test(path) || skill.evals.has(path))
        refuse(path, "the evals are not part of what is improved");
      if (
        /(^|\/)\.git(\/|$)/i.test(path) ||
        skill.skipped.some((item) => `${path}/`.startsWith(`${item.path}/`))
      ) {
        refuse(path, "it was left out of the copy");
      }
    }
    const before = tree.get(file);
    const writes = group.filter((edit) => edit.type === "write");
    const splices = group.filter((edit) => edit.type === "splice");
    if (writes.length > 1 || (writes.length > 0 && splices.length > 0)) refuse(file, "two edits overlap");
    let content = writes[0] ? Buffer.from(writes[0].text) : before?.content;
    if (!content) refuse(file, "it does not exist");
    if (before && writes.length + splices.length > 0 && !isUtf8Text(before.content))
      refuse(file, "it is not UTF-8");
    if (splices.length > 0) content = Buffer.from(splice(file, content.toString("utf8"), splices));
    const executable = before?.executable || group.some((edit) => edit.type === "make_executable");
    if (to !== file) tree.delete(file);
    tree.set(to, { content, executable, ...(before?.isPrivate && { isPrivate: true }) });
  }
  return { ...skillFromFiles(skill.folder, tree), skipped: skill.skipped };
}
