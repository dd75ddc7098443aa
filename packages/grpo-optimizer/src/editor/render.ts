import { CoachError, type Edit, type Lesson, type LessonEdit, type Skill } from "@skills-coach/core";
import { applyEdits, locate, type Markdown, markdownFiles } from "@skills-coach/skill-files";
import { insertion, paragraphAfter, sectionRewrite } from "./insert.js";
import { findPassage, spanOf, type Token, tokensOf } from "./passages.js";
import { replacement, type Splice } from "./replace.js";

type FileSplice = Splice & { file: string };

const tokensByFile = new WeakMap<Markdown, Token[]>();

function placesIn(markdown: Markdown, passage: string): Token[][] {
  const tokens = tokensByFile.get(markdown) ?? tokensOf(markdown.text, markdown.bodyStart);
  tokensByFile.set(markdown, tokens);
  return findPassage(tokens, passage);
}

/** What an edit changes in a Markdown file, past its frontmatter. Nothing, if its passage is not there. */
export function markdownSplices(markdown: Markdown, edit: Omit<LessonEdit, "file">): Splice[] {
  const { action, passage, text } = edit;
  if (action === "add_paragraph" && passage === "") return [paragraphAfter(markdown, undefined, text)];
  const places = placesIn(markdown, passage);
  if (action === "replace") return places.map((place) => replacement(markdown.text, place, passage, text));
  const spans = places.map(spanOf);
  if (action === "rewrite_section")
    return spans.flatMap((span) => sectionRewrite(markdown, span, text) ?? []).slice(0, 1);
  return spans
    .slice(0, 1)
    .map((span) => (action === "insert" ? insertion : paragraphAfter)(markdown, span, text));
}

function editSplices(base: Skill, { domain }: Lesson, edit: LessonEdit): Splice[] {
  if (domain === "code") return [{ ...locate(base, edit.file, edit.passage), text: edit.text }];
  const markdown = markdownFiles(base).get(edit.file);
  const splices = markdown ? markdownSplices(markdown, edit) : [];
  if (splices.length === 0)
    throw new CoachError("input", `Can't edit ${edit.file}: the passage is not in it.`);
  return splices;
}

const known = new WeakMap<Lesson, { base: Skill; splices: FileSplice[] }>();

/** Throws an input error if the lesson has no place in the skill. */
function splicesOf(base: Skill, lesson: Lesson): FileSplice[] {
  const earlier = known.get(lesson);
  if (earlier?.base === base) return earlier.splices;
  const splices = lesson.edits.flatMap((edit) =>
    editSplices(base, lesson, edit).map((splice) => ({ ...splice, file: edit.file })),
  );
  known.set(lesson, { base, splices });
  return splices;
}

/** Whether two lessons change the same text, so that the skill can hold only one of them. */
export function clash(base: Skill, first: Lesson, second: Lesson): boolean {
  const others = splicesOf(base, second);
  return splicesOf(base, first).some(({ file, start, end }) =>
    others.some((other) => other.file === file && other.start < end && start < other.end),
  );
}

/** The characters that a lesson adds to SKILL.md, which every use of the skill pays for. */
export function growthOf(base: Skill, lesson: Lesson): number {
  return splicesOf(base, lesson)
    .filter(({ file }) => file === base.entry)
    .reduce((total, { start, end, text }) => total + text.length - (end - start), 0);
}

/** Of several additions at one place, a sentence stays with its paragraph, and a new section comes last. */
const rankOf = ({ text }: Splice) =>
  Number(/^\n/.test(text)) + Number(/^\n\n/.test(text)) + Number(/^\n\n#/.test(text));

/** The skill with the lessons in it. It is always made from the same start, so dropping a lesson leaves no trace. */
export function renderLessons(base: Skill, lessons: readonly Lesson[]): Skill {
  const splices = lessons.flatMap((lesson) => splicesOf(base, lesson)).sort((a, b) => rankOf(a) - rankOf(b));
  const references = lessons.flatMap(({ reference }) => reference ?? []);
  return applyEdits(base, [
    ...splices.map((splice): Edit => ({ type: "splice", ...splice })),
    ...references.map(
      ({ path, content }): Edit => ({ type: "write", file: path, text: `${content.trim()}\n` }),
    ),
  ]);
}
