import { count, fenced, type Lesson, mean, range, sum, type Task } from "@skills-coach/core";
import type { Evidence, Wording } from "../evidence.js";
import type { Search } from "../search.js";
import { authored, literalsOf, offer } from "./from-cases.js";

const longestExample = 600;
const firstExamples = 16;
const mostExamples = 32;
const roomForExamples = 3500;

/** Writes a case as an example, from the texts that it expects or else from a rollout that passed it. */
function exampleWriter(
  { observations, groups }: Evidence,
  fromRollouts: boolean,
): (task: Task) => string | undefined {
  const answers = observations.map(({ rollout }) => rollout.answer.trim());
  const separator = mean(answers.map((answer) => Number(answer.includes("\n")))) >= 0.5 ? "\n" : " ";
  const usualLength = answers.map(({ length }) => length).sort((a, b) => a - b)[answers.length >> 1] ?? 0;
  const shown = (text: string) => (/^[#`~<]|\n\s*[\n#`~<]/.test(text) ? `\n${fenced(text)}` : ` ${text}`);
  return (task) => {
    if (task.files.size > 0 || task.setup || task.replies) return undefined;
    const literals = literalsOf(task);
    const whole = literals.join(separator);
    const passed = groups
      .get(task)
      ?.find(({ rollout }) => rollout.score === 1)
      ?.rollout.answer.trim();
    let answer: string | undefined;
    // Where answers are much longer than what is checked, giving that as the answer would teach the agent to cut them.
    if (literals.length > 0 && usualLength <= 2 * whole.length + 30) answer = `Answer:\n${whole}`;
    else if (literals.length > 0)
      answer = `The answer includes: ${literals.map((text) => JSON.stringify(text)).join(", ")}`;
    else if (fromRollouts && passed) answer = `Answer:${shown(passed)}`;
    const example = answer && `Request:${shown(task.prompt.trim())}\n${answer}`;
    return example && example.length <= longestExample ? example : undefined;
  };
}

/** One case of each expected answer in turn, so that a few examples cover them all. */
function varied(tasks: readonly Task[], amount: number): Task[] {
  const seen = new Map<string, number>();
  const repeats = (task: Task) => sum(literalsOf(task).map((text) => seen.get(text) ?? 0));
  const left = [...tasks];
  return range(Math.min(tasks.length, amount)).flatMap(() => {
    const best = left.reduce((first, second) => (repeats(second) < repeats(first) ? second : first));
    for (const text of literalsOf(best)) seen.set(text, (seen.get(text) ?? 0) + 1);
    return left.splice(left.indexOf(best), 1);
  });
}

type Writer = ReturnType<typeof exampleWriter>;

const usableCases = (search: Search, write: Writer) =>
  authored(search).filter((task) => write(task) && !search.skill.body.includes(task.prompt.trim()));

/** As many of the cases as there is room for. */
function fitting(cases: readonly Task[], write: Writer): Task[] {
  let length = 0;
  return cases.filter((task) => {
    length += write(task)?.length ?? 0;
    return length <= roomForExamples;
  });
}

function draftOf({ skill }: Search, cases: readonly Task[], write: Writer): Pick<Lesson, "text" | "edits"> {
  const heading = /^#+ Examples\s*$/im.test(skill.body) ? "More examples" : "Examples";
  const text = [`## ${heading}`, ...cases.map(write)].join("\n\n");
  return {
    text: `Add ${count(cases.length, "worked example")} from the training cases.`,
    edits: [{ file: skill.entry, action: "add_paragraph", passage: "", text }],
  };
}

/** Offers up to half of the cases as worked examples, once. The other half is left to test them on. */
export async function offerExamples(search: Search, fromRollouts: boolean): Promise<void> {
  if (search.evidence.wordings.some(({ quotes }) => quotes.length > 0)) return;
  const write = exampleWriter(search.evidence, fromRollouts);
  const amount = Math.min(Math.floor(search.tasks.length / 2), firstExamples);
  const quotes = fitting(varied(usableCases(search, write), amount), write);
  if (quotes.length < 2) return;
  await offer(
    search,
    "The skill does not show what a right answer is.",
    draftOf(search, quotes, write),
    quotes,
  );
}

/**
 * Examples that have helped are joined by the cases that still failed with them, and by two others for each of those.
 * Few training tasks or none are left to test that on, so it is left to the gate.
 */
export function withMoreExamples(search: Search, { lesson, quotes }: Wording): Lesson {
  const { evidence } = search;
  const write = exampleWriter(evidence, true);
  const left = usableCases(search, write).filter((task) => !quotes.includes(task));
  const hasFailed = (task: Task) =>
    evidence.misses.some(
      ({ observation }) =>
        observation.task === task && observation.library.some((held) => held.lesson === lesson),
    );
  const failed = left.filter(hasFailed);
  const others = varied(
    left.filter((task) => !hasFailed(task)),
    2 * failed.length,
  );
  const cases = fitting([...quotes, ...varied(failed, mostExamples), ...others], write).slice(
    0,
    mostExamples,
  );
  if (cases.length <= quotes.length) return lesson;
  const tested = `The search tested ${quotes.length} of them.`;
  return {
    ...lesson,
    ...draftOf(search, varied(cases, cases.length), write),
    evidence: `${tested} ${lesson.evidence}`,
  };
}
