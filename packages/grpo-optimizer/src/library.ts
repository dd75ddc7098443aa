import { type Edit, isCoachError, type Lesson, type Skill } from "@skills-coach/core";
import { applyEdits, locate, readFrontmatter, textOf } from "@skills-coach/skill-files";

const heading = "## Rules to follow";

/** Whether a passage stands exactly once in a file, past any frontmatter and clear of what other lessons replace. */
export function isAnchor(skill: Skill, file: string, passage: string, others: readonly Lesson[]): boolean {
  try {
    const { start, end } = locate(skill, file, passage);
    const taken = others.flatMap(({ edit }) =>
      edit.replaces && edit.file === file ? [locate(skill, file, edit.replaces)] : [],
    );
    const first = file === skill.entry ? readFrontmatter(textOf(skill.files, file)).end : 0;
    return start >= first && taken.every((span) => span.end <= start || end <= span.start);
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    return false;
  }
}

/** A file under references/ that neither the skill nor a lesson has yet. */
export function referencePath(skill: Skill, topic: string, others: readonly Lesson[]): string {
  const stem = `references/${
    topic
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.slice(0, 4)
      .join("-") ?? "notes"
  }`;
  const isFree = (path: string) =>
    !skill.files.has(path) && !others.some(({ reference }) => reference?.path === path);
  let path = `${stem}.md`;
  for (let copy = 2; !isFree(path); copy++) path = `${stem}-${copy}.md`;
  return path;
}

const rendered = new WeakMap<readonly Lesson[], { base: Skill; skill: Skill }>();

/** The skill with the lessons in it. It is always made from the same start, so dropping a lesson leaves no trace. */
export function renderLessons(base: Skill, lessons: readonly Lesson[]): Skill {
  const known = rendered.get(lessons);
  if (known?.base === base) return known.skill;
  const edits: Edit[] = [];
  const added: string[] = [];
  for (const { edit, reference } of lessons) {
    if (edit.replaces)
      edits.push({
        type: "splice",
        file: edit.file,
        text: edit.with,
        ...locate(base, edit.file, edit.replaces),
      });
    else added.push(`- ${edit.with}\n`);
    if (reference) edits.push({ type: "write", file: reference.path, text: `${reference.content.trim()}\n` });
  }
  if (added.length > 0) {
    const text = textOf(base.files, base.entry);
    // A section that an earlier run left at the end is continued.
    const continues = base.body.match(/^#+ .*/gm)?.at(-1) === heading;
    const opening = `${text.endsWith("\n") ? "" : "\n"}${continues ? "" : `\n${heading}\n\n`}`;
    edits.push({
      type: "splice",
      file: base.entry,
      start: text.length,
      end: text.length,
      text: opening + added.join(""),
    });
  }
  const skill = applyEdits(base, edits);
  rendered.set(lessons, { base, skill });
  return skill;
}
