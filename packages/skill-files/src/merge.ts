import type { Edit, Skill, Span } from "@skills-coach/core";
import { diffWordsWithSpace } from "diff";
import { changedPaths } from "./diff.js";
import { textOf } from "./tree.js";

/** One file before and after a change. A file that does not exist is null. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
  executable: boolean;
}

export function changesBetween(before: Skill, after: Skill): FileChange[] {
  const text = (skill: Skill, path: string) => (skill.files.has(path) ? textOf(skill.files, path) : null);
  return changedPaths(before.files, after.files).map((path) => ({
    ...{ path, before: text(before, path), after: text(after, path) },
    executable: Boolean(after.files.get(path)?.executable && !before.files.get(path)?.executable),
  }));
}

function splicesBetween(from: string, to: string): (Span & { text: string })[] {
  const splices: (Span & { text: string })[] = [];
  let at = 0;
  for (const { added, removed, value } of diffWordsWithSpace(from, to)) {
    if ((added || removed) && splices.at(-1)?.end !== at) splices.push({ start: at, end: at, text: "" });
    const last = splices.at(-1);
    if (!added) at += value.length;
    if (last && added) last.text += value;
    if (last && removed) last.end = at;
  }
  return splices;
}

function rebase({ path: file, before, after }: FileChange, current: string): Edit[] | undefined {
  if (before === current && after !== null) return [{ type: "write", file, text: after }];
  if (before === null || after === null) return undefined;
  const drift = splicesBetween(before, current);
  const edits: Edit[] = [];
  for (const { start, end, text } of splicesBetween(before, after)) {
    if (drift.some((other) => other.start < end && start < other.end)) return undefined;
    const shift = drift
      .filter((other) => other.end <= start)
      .reduce((total, other) => total + other.text.length - (other.end - other.start), 0);
    edits.push({ type: "splice", file, start: start + shift, end: end + shift, text });
  }
  return edits;
}

/** The edits that make a change in a skill that lacks some changes before it. Undefined if it builds on one of those. */
export function rebaseChange(skill: Skill, changes: readonly FileChange[]): Edit[] | undefined {
  const [gone, made] = [
    changes.find(({ after }) => after === null),
    changes.find(({ before }) => before === null),
  ];
  if (gone && made)
    return skill.files.has(gone.path) ? [{ type: "rename", file: gone.path, to: made.path }] : undefined;
  const edits = changes.map((change): Edit[] | undefined => {
    const { before, after, executable } = change;
    const path = change.path.toLowerCase() === "skill.md" ? skill.entry : change.path;
    const exists = skill.files.has(path);
    if (exists === (before === null)) return undefined;
    const content =
      before === after ? [] : rebase({ ...change, path, before: before ?? "" }, textOf(skill.files, path));
    return content && [...content, ...(executable ? [{ type: "make_executable" as const, file: path }] : [])];
  });
  return edits.every((list) => list !== undefined) ? edits.flat() : undefined;
}
