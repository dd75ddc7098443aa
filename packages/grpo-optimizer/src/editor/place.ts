import { isCoachError, type Lesson, type LessonEdit, type Skill, words } from "@skills-coach/core";
import { markdownFiles, scanMarkdown } from "@skills-coach/skill-files";
import { lineOpening } from "./passages.js";
import { markdownSplices, renderLessons } from "./render.js";

export type Request = Omit<LessonEdit, "file">;

/** The paragraphs and lists of a text. Headings and code are left out. */
export function paragraphsOf(text: string): string[] {
  const prose = scanMarkdown(text).blocks.reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}\n${rest.slice(end)}`,
    text,
  );
  return prose
    .replace(/^[ \t>]*(#{1,6} |```|~~~).*/gm, "")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim())
    .filter((paragraph) => words(paragraph).length > 0);
}

/** The candidate that shares the most telling words with a text. A word that many of them hold tells little. */
export function nearest(candidates: readonly string[], text: string): string | undefined {
  const vocabularies = candidates.map((candidate) => new Set(words(candidate)));
  const worth = [...new Set(words(text))].map((word) => ({
    word,
    weight: Math.log(
      (candidates.length + 1) / Math.max(1, vocabularies.filter((set) => set.has(word)).length),
    ),
  }));
  const scores = vocabularies.map((set) =>
    worth.reduce((total, { word, weight }) => total + (set.has(word) ? weight : 0), 0),
  );
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? candidates[scores.lastIndexOf(best)] : undefined;
}

/** A sentence may be a numbered step here and a line of a checklist there, so its marker and full stop are no part of it. */
function bare({ action, passage, text }: Request): Request {
  if (action !== "replace" || passage.trim().includes("\n")) return { action, passage, text };
  const [old, wanted] = [passage, text].map((part) => part.trim().replace(lineOpening, ""));
  const bothStop = old?.endsWith(".") && (wanted === "" || wanted?.endsWith("."));
  const cut = (part = "") => (bothStop ? part.replace(/\.$/, "") : part);
  if (text.trim().includes("\n")) return { action, passage, text };
  return { action, passage: cut(old), text: cut(wanted) };
}

/** A new paragraph after the one on its subject, or else at the end. It never parts a lead-in from what follows. */
export function placeBeside(skill: Skill, subject: string, text: string): LessonEdit {
  const closed = paragraphsOf(skill.body).filter((paragraph) => !/[:：][*_]*$/.test(paragraph));
  return { file: skill.entry, action: "add_paragraph", passage: nearest(closed, subject) ?? "", text };
}

/**
 * Finds the files that a model's edit is for. A passage is replaced in every file that holds it, and new text goes
 * to the first. Text with no passage goes beside the paragraph on its subject. Empty if the passage is nowhere.
 */
export function placeEdit(skill: Skill, request: Request): LessonEdit[] {
  if (request.passage.trim() === "") {
    return request.text.trim() === "" ? [] : [placeBeside(skill, request.text, request.text)];
  }
  const edit = bare(request);
  const edits = [...markdownFiles(skill)]
    .filter(([, markdown]) => markdownSplices(markdown, edit).length > 0)
    .map(([file]) => ({ file, ...edit }));
  // A small model calls any rewriting that of a section.
  if (edits.length === 0 && edit.action === "rewrite_section")
    return placeEdit(skill, { ...request, action: "replace" });
  return edit.action === "replace" ? edits : edits.slice(0, 1);
}

/** Why the skill can't hold these lessons together, if it can't. */
export function findMisfit(skill: Skill, lessons: readonly Lesson[]): string | undefined {
  try {
    renderLessons(skill, lessons);
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    return error.message;
  }
}

/** A file under references/ that neither the skill nor a lesson has yet. */
export function referencePath(skill: Skill, topic: string, others: readonly Lesson[]): string {
  const name = topic.toLowerCase().match(/[a-z\d]+/g) ?? ["notes"];
  const stem = `references/${name.slice(0, 4).join("-")}`;
  const isFree = (path: string) =>
    !skill.files.has(path) && !others.some(({ reference }) => reference?.path === path);
  let path = `${stem}.md`;
  for (let copy = 2; !isFree(path); copy++) path = `${stem}-${copy}.md`;
  return path;
}
