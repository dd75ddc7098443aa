import { type FileTree, type Lesson, phrases, type Task, words } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import type { Miss } from "./evidence.js";
import { isAnchor } from "./library.js";
import type { Proposal } from "./propose.js";
import type { Search } from "./search.js";

const longestLesson = 6000;
const full = "The skill has no room for it: merge or modify instead.";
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
function findQuote(text: string, known: string, tasks: readonly Task[]): string | undefined {
  const [lesson, stated] = [normal(text), normal(known)];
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

function refuseText(search: Search, { lesson, targets }: Proposal): string | undefined {
  const { text, edit, domain, reference } = lesson;
  const said = domain === "code" ? edit.with : text;
  if (words(text).length < 2) return "It says nothing.";
  if (text.length > longestLesson) return `It is longer than ${longestLesson} characters.`;
  if (!edit.replaces && !reference && normal(search.render(search.library).body).includes(normal(text)))
    return "The skill says so already.";
  if (search.rejected().some((step) => normal(step.text) === normal(text)))
    return "It was turned down before.";
  // A weak model tends to write out the answer that it thinks right, instead of a rule.
  const isAnswer = ({ rollout, task }: Miss) =>
    words(text).every((word) =>
      normal([rollout.answer, ...expectedValues(task)].join(" ")).includes(` ${word} `),
    );
  if (domain === "markdown" && words(text).length < 7 && targets.some(isAnswer))
    return "It is an answer, not a rule.";
  const quote = findQuote(said, `${search.skill.body}\n${edit.replaces ?? ""}`, search.tasks);
  return quote && `It quotes one task ("${quote}") instead of stating a rule.`;
}

/** Why a proposal is not worth a rollout, if it is not. `library` is what there would be with it. */
export async function refuse(
  search: Search,
  proposal: Proposal,
  { library, others, files }: { library: readonly Lesson[]; others: readonly Lesson[]; files?: FileTree },
): Promise<string | undefined> {
  const { skill, settings } = search;
  const { domain, edit } = proposal.lesson;
  if (proposal.targets.length === 0) return "It names no failure.";
  if (files && !files.has(edit.file)) return `${edit.file} is not among the files that may be edited.`;
  if (files && !isAnchor(skill, edit.file, edit.replaces ?? "", others))
    return "Its passage does not stand in the file exactly once.";
  const refusal = proposal.operation === "delete" ? undefined : refuseText(search, proposal);
  if (refusal) return refusal;
  if (library.filter((lesson) => lesson.domain === domain).length > settings.maxLessons) return full;
  const edited = search.render(library);
  const room = Math.max(2000, skill.body.length / 4);
  return edited.body.length - skill.body.length > room ? full : search.deps.findDamage?.(edited);
}
