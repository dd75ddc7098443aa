import {
  type Edit,
  isCoachError,
  type Lesson,
  type LibraryOperation,
  type Skill,
  unique,
} from "@skills-coach/core";
import { applyEdits, locate, readFrontmatter, textOf } from "@skills-coach/skill-files";

export interface Change extends Omit<Lesson, "id"> {
  operation: LibraryOperation;
  /** The lessons that it takes out of the library: one to modify or delete, several to merge. */
  removes: Lesson[];
}

const heading = "## Rules to follow";

export function applyChange(library: readonly Lesson[], change: Change, id: string): Lesson[] {
  const { operation, removes, ...lesson } = change;
  const kept = library.filter((other) => !removes.includes(other));
  if (operation === "delete") return kept;
  const taskIds = unique([...removes.flatMap((other) => other.taskIds), ...lesson.taskIds]);
  return [...kept, { ...lesson, id, taskIds, replaces: lesson.replaces ?? removes[0]?.replaces ?? null }];
}

/** Whether a passage stands exactly once in the instructions, clear of the passages that other lessons replace. */
export function isAnchor(skill: Skill, passage: string, others: readonly Lesson[]): boolean {
  try {
    const { start, end } = locate(skill, skill.entry, passage);
    const taken = others.flatMap(({ replaces }) => (replaces ? [locate(skill, skill.entry, replaces)] : []));
    const bodyStart = readFrontmatter(textOf(skill.files, skill.entry)).end;
    return start >= bodyStart && taken.every((span) => span.end <= start || end <= span.start);
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    return false;
  }
}

const rendered = new WeakMap<readonly Lesson[], { base: Skill; skill: Skill }>();

/** The skill with the lessons in it. It is always made from the same start, so dropping a lesson leaves no trace. */
export function render(base: Skill, library: readonly Lesson[]): Skill {
  const known = rendered.get(library);
  if (known?.base === base) return known.skill;
  const file = base.entry;
  const text = textOf(base.files, file);
  const edits = library.flatMap(({ replaces, text }): Edit[] =>
    replaces ? [{ type: "splice", file, text, ...locate(base, file, replaces) }] : [],
  );
  const added = library.filter(({ replaces }) => !replaces).map((lesson) => `- ${lesson.text}\n`);
  if (added.length > 0) {
    // A section that an earlier run left at the end is continued.
    const continues = base.body.match(/^#+ .*/gm)?.at(-1) === heading;
    const opening = `${text.endsWith("\n") ? "" : "\n"}${continues ? "" : `\n${heading}\n\n`}`;
    edits.push({
      type: "splice",
      file,
      start: text.length,
      end: text.length,
      text: opening + added.join(""),
    });
  }
  const skill = applyEdits(base, edits);
  rendered.set(library, { base, skill });
  return skill;
}
