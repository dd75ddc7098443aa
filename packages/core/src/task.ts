import type { Check } from "./check.js";
import type { FileTree } from "./skill.js";

export const boundaryTypes = [
  "input_minimal",
  "input_maximal",
  "input_invalid",
  "resource_limits",
  "failure_modes",
  "combinations",
] as const;
export type BoundaryType = (typeof boundaryTypes)[number];

export const taskKinds = ["standard", "advanced", ...boundaryTypes] as const;
export type TaskKind = (typeof taskKinds)[number];

export const taskOrigins = ["author", "generated", "documented", "probe"] as const;

export interface Task {
  /** The task's folder under `tasks/`, such as `train/task_001`. */
  id: string;
  title: string;
  kind: TaskKind;
  origin: (typeof taskOrigins)[number];
  prompt: string;
  /** What the workspace holds at the start. */
  files: FileTree;
  checks: Check[];
  /** When set, this runs in a copy of the skill's folder, and no agent takes part. */
  command?: string;
  /** The script that the command runs. */
  script?: string;
  /** The id of the documented command that it comes from. */
  documentedAs?: string;
}

export interface TaskSet {
  train: Task[];
  /** Sealed: only the gate runs these. */
  test: Task[];
  /** Documented commands and probes. They prove repairs exactly, so they need no split. */
  commands: Task[];
}
