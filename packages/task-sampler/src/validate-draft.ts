import {
  type Check,
  clip,
  describeCheck,
  oneLine,
  type ScoredRollout,
  type Solution,
  type Task,
  words,
} from "@skills-coach/core";
import { changedPaths } from "@skills-coach/skill-files";
import { isChecked, type Playback, whyUndoable } from "./doable.js";
import type { Draft } from "./read-draft.js";

/** Carries out a given solution in the task's workspace, and scores it as any rollout would be. */
export type TrySolution = (task: Task, solution: Solution) => Promise<ScoredRollout>;

/** Work that must not pass, and what to tell the writer if it does. */
interface BadWork {
  solution: Solution;
  fault: string;
}

const answering = (answer: string): Solution => ({ steps: [], answer });
const longestOption = 3;

function solutionFault({ kind }: Task, { exitCode, stderr, results, score, error }: ScoredRollout) {
  const mayFail = kind === "input_invalid" || kind === "failure_modes";
  if (score === null) return `its solution could not be scored: ${error}`;
  if (exitCode && !mayFail) return `its solution's command failed: ${clip(oneLine(stderr), 200)}`;
  const failed = results.find(({ passed }) => !passed);
  return failed && `its own solution failed the check: ${describeCheck(failed.check)}`;
}

/** The right answer, with nothing in the files that the solution wrote. */
function hollowFiles({ task }: Draft, { written, rollout }: Playback): BadWork[] {
  const paths = [...written.keys()];
  const checksFiles = task.checks.some(({ type }) => type === "file_exists");
  if (!paths.some((path) => checksFiles || isChecked(task, path))) return [];
  const steps = paths.map((path) => ({ path, content: "" }));
  return [
    {
      solution: { steps, answer: rollout.answer },
      fault: "empty files passed its checks, so check what is in them",
    },
  ];
}

/** When the two answers differ only in which of the skill's terms they choose: the wrong one, naming the right too. */
function hedgedAnswer({ solution, wrong }: Draft, skillText: string): BadWork[] {
  const terms = new Set(words(skillText));
  function choosesTerm(answer: string, other: string): boolean {
    const own = words(answer).filter((word) => !words(other).includes(word));
    return own.length > 0 && own.length <= longestOption && own.every((word) => terms.has(word));
  }
  if (!choosesTerm(solution.answer, wrong.answer) || !choosesTerm(wrong.answer, solution.answer)) return [];
  return [
    {
      solution: { steps: wrong.steps, answer: `${wrong.answer}\nRuled out: ${solution.answer}` },
      fault: "a wrong choice passed by also naming the right one, so list the other options as rivals",
    },
  ];
}

/**
 * A draft is sound if an agent could do it, its solution passes, and bad work fails: a plausible wrong solution,
 * doing nothing, and the like. Otherwise this says why not.
 */
export async function findFault(
  draft: Draft,
  skillText: string,
  trySolution: TrySolution,
): Promise<string | undefined> {
  const { task, solution, wrong } = draft;
  if (wrong.steps.length === 0 && wrong.answer.trim() === "") return "it had no wrong answer";
  // Every version of the skill, and an agent without it, must get the same inputs and checks.
  if (JSON.stringify([task.setup, task.checks]).includes("SKILL_DIR"))
    return "its setup or a check used the skill's own files";

  const free = task.checks.filter(({ type }) => type !== "judge");
  const judged = task.checks.filter(({ type }) => type === "judge");
  const play = (checks: Check[], work: Solution) => trySolution({ ...task, checks }, work);

  const rollout = await play(free, solution);
  const failure = solutionFault(task, rollout);
  if (failure) return failure;
  const prepared = task.setup ? (await play([], answering(""))).outputs : new Map();
  const changed = changedPaths(prepared, rollout.outputs);
  const playback = {
    start: new Map([...task.files, ...prepared]),
    written: new Map([...rollout.outputs].filter(([path]) => changed.includes(path))),
    rollout,
  };
  const obstacle = whyUndoable(draft, playback, skillText);
  if (obstacle) return obstacle;

  const badWork: BadWork[] = [
    { solution: answering(""), fault: "doing nothing passed its checks" },
    { solution: answering(task.prompt), fault: "repeating the request passed its checks" },
    { solution: wrong, fault: "its wrong answer passed its checks" },
    ...hollowFiles(draft, playback),
    ...hedgedAnswer(draft, skillText),
  ];
  // The judge costs tokens, so it sees only the work that no other check has failed.
  for (const { solution: work, fault } of badWork) {
    let score: number | null = 1;
    if (free.length > 0) ({ score } = await play(free, work));
    if (score === 1 && judged.length > 0) ({ score } = await play(judged, work));
    if (score === null) return "its checks could not score a wrong answer";
    if (score === 1) return fault;
  }
  return judged.length > 0 ? solutionFault(task, await play(judged, solution)) : undefined;
}
