import { type Lesson, phrases, type Task, words } from "@skills-coach/core";
import { decode, markdownFiles } from "@skills-coach/skill-files";
import { findMisfit } from "../editor/place.js";
import type { Miss } from "../evidence.js";
import type { Search } from "../search.js";

const longestLesson = 6000;
const quotedWords = 7;
const rowsOfATable = 3;

export const normal = (text: string) => ` ${words(text).join(" ")} `;

function expectedValues({ checks }: Task): string[] {
  return checks.flatMap((check) => {
    if (check.type === "contains") return [check.value];
    return check.type === "json_path" && check.equals !== undefined ? [JSON.stringify(check.equals)] : [];
  });
}

function inputOf({ prompt, files }: Task): string {
  return [prompt, ...[...files.values()].map(({ content }) => decode(content.subarray(0, 100_000)))].join(
    "\n",
  );
}

/**
 * What a lesson quotes of one task alone. A value that several tasks expect, or that the skill states,
 * is a convention and may be taught. One task's number, datum or sentence is its answer.
 */
function findQuote(text: string, stated: string, tasks: readonly Task[]): string | undefined {
  const lesson = normal(text);
  const ownPhrases = phrases(text, quotedWords);
  for (const task of tasks) {
    const isOwn = (value: string) =>
      !stated.includes(value) &&
      !tasks.some(
        (other) =>
          other !== task && normal([other.prompt, ...expectedValues(other)].join(" ")).includes(value),
      );
    const answers = expectedValues(task)
      .map(normal)
      .filter((value) => value.trim().length > 1 && lesson.includes(value))
      .filter(
        (value) =>
          /\d\d|\d \d/.test(value) || words(value).length >= 5 || normal(inputOf(task)).includes(value),
      );
    const passages = [...phrases(task.prompt, quotedWords)].filter((phrase) => ownPhrases.has(phrase));
    const quote = [...answers, ...passages.map(normal)].find(isOwn);
    if (quote) return quote.trim();
  }
}

/** Whether the text pairs the answers of single tasks with words that only those tasks have, as a table of answers does. */
function isAnswerTable(text: string, stated: string, tasks: readonly Task[]): boolean {
  const rows = text.split(/[\n;]|\.\s/).map(normal);
  const expecting = Map.groupBy(
    tasks.flatMap((task) => expectedValues(task).map((value) => ({ task, value: normal(value) }))),
    ({ value }) => value,
  );
  const paired = [...expecting].filter(([value, users]) => {
    if (users.length > 2 || stated.includes(value)) return false;
    const others = tasks.filter((task) => !users.some((user) => user.task === task));
    const isTelling = (word: string) =>
      !value.includes(` ${word} `) && others.every(({ prompt }) => !normal(prompt).includes(` ${word} `));
    const own = users.flatMap(({ task }) => words(task.prompt));
    return rows.some(
      (row) => row.includes(value) && own.some((word) => row.includes(` ${word} `) && isTelling(word)),
    );
  });
  return paired.length >= rowsOfATable;
}

/** A weak model tends to write out the answer that it thinks right, in place of a rule. */
function isAnswer(text: string, misses: readonly Miss[]): boolean {
  const answers = misses.flatMap(({ observation }) => [
    observation.rollout.answer,
    ...expectedValues(observation.task),
  ]);
  const known = new Set(words(answers.join(" ")));
  const own = words(text);
  return own.length > 0 && own.length < 7 && own.every((word) => known.has(word));
}

/** Why a model's lesson is not worth a rollout, if it is not. */
export async function refuse(
  search: Search,
  lesson: Lesson,
  misses: readonly Miss[],
): Promise<string | undefined> {
  const { skill, tasks } = search;
  const { edits, reference, domain } = lesson;
  const said = [...new Set(edits.map(({ text }) => text)), reference?.content ?? ""].join("\n");
  const stated = normal([...markdownFiles(skill).values()].map(({ text }) => text).join("\n"));
  const adds = edits.every(({ action }) => action === "insert" || action === "add_paragraph");
  if (said.length > longestLesson) return `It is longer than ${longestLesson} characters.`;
  if (edits.every(({ passage, text }) => passage.trim() === text.trim())) return "It changes nothing.";
  if (adds && stated.includes(normal(said))) return "The skill says so already.";
  if (domain === "markdown" && isAnswer(said, misses)) return "It is an answer, not a rule.";
  const known = stated + normal(edits.map(({ passage }) => passage).join("\n"));
  const quote = findQuote(said, known, tasks);
  if (quote) return `It quotes one task ("${quote}") instead of stating a rule.`;
  if (isAnswerTable(said, known, tasks)) return "It is a table of the training tasks' answers, not a rule.";
  return findMisfit(skill, [lesson]) ?? search.deps.findDamage?.(search.render([lesson]));
}
