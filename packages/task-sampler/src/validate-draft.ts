import {
  checkSchema,
  clip,
  describeCheck,
  describeIssues,
  type FileTree,
  innerPathSchema,
  messageOf,
  oneLine,
  type ScoredRollout,
  type Task,
  type TaskKind,
} from "@skills-coach/core";
import { textTree } from "@skills-coach/skill-files";
import * as z from "zod";
import type { ChatDraft, Draft } from "./write-tasks-prompt.js";

export interface Solution {
  answer: string;
  files: FileTree;
  command: string | null;
}

/** Carries out a given solution in the task's workspace, and scores it as any rollout would be. */
export type TrySolution = (task: Task, solution: Solution) => Promise<ScoredRollout>;

function toCheck({ type, path, value }: Draft["checks"][number]): unknown {
  const target = path ? { path } : {};
  if (type === "judge") return { type, criterion: value };
  if (type === "file_exists") return { type, path: path ?? value };
  if (type === "matches") return { type, ...target, pattern: value.replace(/^\(\?i\)/, ""), flags: "im" };
  if (type !== "json_path") return { type, ...target, value, ignore_case: true };
  const [, query = value, expected] = /^(.*[^\s=])\s*==\s*([^\]]+|\[.*\])$/.exec(value) ?? [];
  return { type, ...target, query, ...(expected === undefined ? {} : { equals: JSON.parse(expected) }) };
}

function toTree(files: Draft["input_files"]): FileTree {
  return textTree(
    Object.fromEntries(files.map(({ path, content }) => [innerPathSchema.parse(path), content])),
  );
}

/** Turns a model's draft into a task and its solution, or says why it is malformed. */
export function readDraft(
  written: Draft | ChatDraft,
  kind: TaskKind,
): { task: Task; solution: Solution } | string {
  const { answer, files, command } =
    "solution" in written ? written.solution : { ...written, files: [], command: null };
  const prompt = written.request.trim();
  if (prompt === "" || written.checks.length === 0) return "it had no request or no checks";
  try {
    const checks = z
      .array(checkSchema)
      .parse(written.checks.map((check) => toCheck({ path: null, ...check })));
    const inputs = toTree("input_files" in written ? written.input_files : []);
    return {
      task: {
        id: "draft",
        title: clip(oneLine(prompt), 70),
        kind,
        origin: "generated",
        prompt,
        files: inputs,
        checks,
      },
      solution: { answer, files: toTree(files), command },
    };
  } catch (error) {
    return `it was malformed (${error instanceof z.ZodError ? describeIssues(error) : messageOf(error)})`;
  }
}

async function solutionFault(
  task: Task,
  solution: Solution,
  trySolution: TrySolution,
): Promise<string | undefined> {
  const { exitCode, stderr, results, score, error } = await trySolution(task, solution);
  const mayFail = task.kind === "input_invalid" || task.kind === "failure_modes";
  if (solution.command && exitCode !== 0 && !mayFail)
    return `its solution's command failed: ${clip(oneLine(stderr), 200)}`;
  const failed = results.find(({ passed }) => !passed);
  if (failed) return `its own solution failed the check: ${describeCheck(failed.check)}`;
  return score === null ? `its solution could not be scored: ${error}` : undefined;
}

/** A task is sound if doing nothing fails it and its solution passes it. Otherwise this says why not. */
export async function findFault(
  task: Task,
  solution: Solution,
  trySolution: TrySolution,
): Promise<string | undefined> {
  const passesWith = async (answer: string) =>
    (await trySolution(task, { answer, files: new Map(), command: null })).score === 1;
  // The judge costs tokens, so everything that needs none comes first.
  const free = task.checks.filter(({ type }) => type !== "judge");
  const judged = free.length < task.checks.length;
  const fault =
    free.length > 0 ? await solutionFault({ ...task, checks: free }, solution, trySolution) : undefined;
  if (fault) return fault;
  if (await passesWith("")) return "doing nothing passed its checks";
  if (await passesWith(task.prompt)) return "repeating the request passed its checks";
  return judged ? solutionFault(task, solution, trySolution) : undefined;
}
