import {
  type Check,
  type CheckResult,
  CoachError,
  clip,
  type FileTree,
  isCoachError,
  type Model,
  messageOf,
  oneLine,
  type Rollout,
  type Sandbox,
  type ScoredRollout,
  type StageContext,
  type Task,
  weightedMean,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { inWorkspace } from "@skills-coach/sandbox";
import { textTree } from "@skills-coach/skill-files";
import { judgePrompt } from "./judge-prompt.js";
import { runCheck } from "./run-check.js";

interface Dependencies extends StageContext {
  judge: Model | null;
  /** Called only for a check script. */
  sandbox: () => Promise<Sandbox>;
}

const answerFile = ".answer.txt";
const endings = {
  timeout: "It ran out of time.",
  flooded: "It was stopped for writing too much.",
  out_of_turns: "The agent ran out of turns.",
};

/** A check script gets a copy of the final workspace, so it is never in reach of the agent. */
async function runScript(
  check: Check & { type: "script" },
  rollout: Rollout,
  files: FileTree,
  deps: Dependencies,
) {
  const sandbox = await deps.sandbox();
  const tree = new Map([...files, ...textTree({ [answerFile]: rollout.answer })]);
  const request = {
    command: check.command,
    env: { ANSWER_FILE: answerFile },
    timeoutMs: 60_000,
    signal: deps.signal,
  };
  const { exitCode, stdout, stderr } = await inWorkspace(tree, (workspace) =>
    sandbox.run({ ...request, workspace }),
  );
  const evidence = clip(oneLine(`Exit code ${exitCode}. ${stdout} ${stderr}`), 300);
  const printed = /"score"\s*:\s*"?(\d*\.?\d+)/.exec(stdout)?.[1];
  // A script that could not start, or never gave its score, says nothing about the work.
  if (exitCode === 126 || exitCode === 127 || (check.prints_score && !printed)) {
    throw new CoachError("input", `A check script did not run to its end. ${evidence}`);
  }
  const credit = check.prints_score ? Math.min(1, Number(printed)) : undefined;
  return { passed: credit === undefined ? exitCode === 0 : credit === 1, credit, evidence };
}

async function judge(
  task: Task,
  rollout: Rollout,
  deps: Dependencies,
): Promise<Map<Check, Omit<CheckResult, "check">>> {
  const checks = task.checks.filter((check) => check.type === "judge");
  if (checks.length === 0 || (rollout.answer.trim() === "" && rollout.outputs.size === 0)) return new Map();
  if (!deps.judge) throw new CoachError("input", "A check needs a judge, and no model is named.");
  const prompt = judgePrompt(
    task,
    rollout,
    checks.map(({ criterion }) => criterion),
  );
  const reply = await ask(deps.judge, prompt, { temperature: 0, signal: deps.signal });
  if (!reply) throw new CoachError("outage", "The judge gave no usable answer.");
  return new Map(
    checks.map((check, index) => [
      check,
      { passed: reply.rulings[index]?.met === true, evidence: reply.rulings[index]?.evidence ?? "" },
    ]),
  );
}

/** Scores a rollout as the share of its checks that pass. If any check can't be run, it has no score at all. */
export async function scoreRollout(
  input: { task: Task; rollout: Rollout },
  deps: Dependencies,
): Promise<ScoredRollout> {
  const { task, rollout } = input;
  if (rollout.status === "error") return { ...rollout, score: null, results: [] };
  if (rollout.status !== "finished") {
    const evidence = endings[rollout.status];
    return {
      ...rollout,
      score: 0,
      results: task.checks.map((check) => ({ check, passed: false, evidence })),
    };
  }
  const files = new Map([...task.files, ...rollout.outputs]);
  for (const path of rollout.deleted) files.delete(path);
  try {
    const rulings = await judge(task, rollout, deps);
    const results: CheckResult[] = [];
    for (const check of task.checks) {
      if (check.type === "judge")
        results.push({ check, passed: false, evidence: "There is no work to judge.", ...rulings.get(check) });
      else if (check.type === "script")
        results.push({
          check,
          ...(await runScript(check, rollout, new Map([...files, ...(task.checkFiles ?? [])]), deps)),
        });
      else results.push({ check, ...(await runCheck(check, rollout, files)) });
    }
    return {
      ...rollout,
      score: weightedMean(
        results.map(({ passed, credit, check }) => [credit ?? Number(passed), check.weight]),
      ),
      results,
    };
  } catch (error) {
    if (deps.signal?.aborted || isCoachError(error, "model", "sandbox", "budget")) throw error;
    return {
      ...rollout,
      status: "error",
      error: `It could not be scored: ${messageOf(error)}`,
      score: null,
      results: [],
    };
  }
}
