import type { Check } from "./check.js";
import { noUsage, type Usage } from "./model.js";
import type { FileTree, Skill } from "./skill.js";
import type { Task } from "./task.js";

export type Step =
  | { type: "message"; text: string }
  /** A scripted reply of the user. */
  | { type: "reply"; text: string }
  | { type: "tool"; tool: string; input: string; output: string; failed: boolean };

/** One attempt at one task. */
export interface Rollout {
  taskId: string;
  trial: number;
  /** An `error` is the fault of a provider or the runner. It says nothing about the skill. */
  status: "finished" | "timeout" | "flooded" | "out_of_turns" | "error";
  error?: string;
  /** The agent's final answer, or a plain command's standard output. */
  answer: string;
  /** These two belong to the last command that ran. */
  stderr: string;
  exitCode: number | null;
  transcript: Step[];
  /** Files that were created or changed. */
  outputs: FileTree;
  deleted: string[];
  skillLoaded: boolean;
  /** The names of the other skills that the agent loaded, when some were installed beside this one. */
  othersLoaded?: string[];
  /** The worker that did it, if it went through a queue. */
  worker?: string;
  usage: Usage;
  durationMs: number;
}

/** A rollout in which nothing has happened yet. */
export function blankRollout(taskId: string, trial: number): Rollout {
  return {
    taskId,
    trial,
    status: "finished",
    answer: "",
    stderr: "",
    exitCode: null,
    transcript: [],
    outputs: new Map(),
    deleted: [],
    skillLoaded: false,
    usage: noUsage,
    durationMs: 0,
  };
}

export interface CheckResult {
  check: Check;
  passed: boolean;
  /** From 0 to 1, for a check script that gives partial credit. */
  credit?: number;
  evidence: string;
}

export interface ScoredRollout extends Rollout {
  /** The share of checks that passed. Null after an error, which is never a score. */
  score: number | null;
  results: CheckResult[];
}

/** Runs and scores a task. The same skill, task and trial number give the same rollout back. */
export type RunRollout = (skill: Skill, task: Task, trial: number) => Promise<ScoredRollout>;

export interface Attempt {
  task: Task;
  rollout: ScoredRollout;
}
