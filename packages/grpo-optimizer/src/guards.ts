import { type Lesson, phrases, type Skill, type Task, words } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import type { Change } from "./library.js";
import { rejectedSteps, type Search } from "./search.js";

const longestLesson = 500;
const quotedWords = 7;

const normal = (text: string) => ` ${words(text).join(" ")} `;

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
function findQuote(text: string, skill: Skill, tasks: readonly Task[]): string | undefined {
  const [lesson, stated] = [normal(text), normal(skill.body)];
  for (const task of tasks) {
    const others = tasks.filter((other) => other !== task);
    const isOwn = (value: string) =>
      !stated.includes(value) &&
      !others.some((other) => normal([other.prompt, ...expectedValues(other)].join(" ")).includes(value));
    const answers = expectedValues(task)
      .map(normal)
      .filter((value) => value.trim().length > 1)
      .filter(
        (value) =>
          /\d\d|\d \d/.test(value) || words(value).length >= 5 || normal(inputOf(task)).includes(value),
      );
    const passages = [...phrases(task.prompt, quotedWords)].map((phrase) => ` ${phrase} `);
    const quote = [...answers, ...passages].find((value) => lesson.includes(value) && isOwn(value));
    if (quote) return quote.trim();
  }
}

/** Why a change is not worth a rollout, if it is not. */
export async function refuse(
  search: Search,
  change: Change,
  library: readonly Lesson[],
): Promise<string | undefined> {
  const { skill, tasks, settings, steps } = search;
  const { text, operation } = change;
  if (operation !== "delete") {
    if (words(text).length < 2) return "It says nothing.";
    if (text.length > longestLesson) return `It is longer than ${longestLesson} characters.`;
    const isKnown = normal(search.render(search.library).body).includes(normal(text));
    if (isKnown && !change.replaces) return "The skill says so already.";
    if (rejectedSteps(steps).some((step) => normal(step.text) === normal(text)))
      return "It was turned down before.";
    const quote = findQuote(text, skill, tasks);
    if (quote) return `It quotes one task ("${quote}") instead of stating a rule.`;
  }
  if (library.length > settings.maxLessons)
    return `The library is full at ${settings.maxLessons}: merge or modify instead.`;
  const edited = search.render(library);
  const room = Math.max(2000, skill.body.length / 4);
  if (edited.body.length - skill.body.length > room)
    return "It would make the skill too long: merge or modify instead.";
  return search.deps.findDefect?.(edited);
}
