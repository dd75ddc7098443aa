import * as z from "zod";
import { type Check, patternSchema } from "./check.js";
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

const identifier = z.string().regex(/^[\w-]{1,30}$/);

const stubToolSchema = z.strictObject({
  server: identifier,
  name: identifier,
  description: z.string().default(""),
  input_schema: z.record(z.string(), z.json()).default({ type: "object" }),
  result: z.json(),
});
export type StubTool = z.infer<typeof stubToolSchema>;

const replySchema = z.strictObject({ when: patternSchema.default("[?？]"), say: z.string().min(1) });
type ScriptedReply = z.infer<typeof replySchema>;

/** What a task may need beyond a prompt and files, as it is written in a file. */
export const taskNeedsSchema = z.object({
  setup: z.array(z.string()).optional(),
  replies: z
    .array(
      z.union([
        replySchema,
        z
          .string()
          .min(1)
          .transform((say) => replySchema.parse({ say })),
      ]),
    )
    .optional(),
  tools: z.array(stubToolSchema).optional(),
  requires: z.array(z.string()).optional(),
  maxTurns: z.int().positive().optional(),
  timeoutSeconds: z.number().positive().optional(),
});

export interface TriggerCase {
  id: string;
  prompt: string;
  shouldTrigger: boolean;
}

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
  /** Files that only check scripts see. */
  checkFiles?: FileTree;
  /** Shell commands that prepare the workspace before the agent starts. */
  setup?: string[];
  /** What the user says next, each once, when the agent's answer matches `when`. */
  replies?: ScriptedReply[];
  /** MCP tools that give a fixed result. */
  tools?: StubTool[];
  /** Programs that must be installed. */
  requires?: string[];
  /** The task's own limits, in place of the configured ones. */
  maxTurns?: number;
  timeoutSeconds?: number;
  /** A trigger case: the rollout ends as soon as the skill is loaded. */
  stopOnLoad?: boolean;
  /** When set, this runs in a copy of the skill's folder, and no agent takes part. */
  command?: string;
  /** The script that the command runs. */
  script?: string;
  /** The id of the documented command that it comes from. */
  documentedAs?: string;
  /** Samples stand in for what the reader of that command is to bring, so a failure may be theirs. */
  filled?: boolean;
}

export type SolutionStep = { path: string; content: string } | { command: string };

/** Work that is played back in place of an agent's, to find out what a task's checks make of it. */
export interface Solution {
  /** Files to write and shell commands to run, in order. */
  steps: readonly SolutionStep[];
  /** When it is empty, what the last command printed is the answer. */
  answer: string;
}

export interface TaskSet {
  train: Task[];
  /** Sealed: only the gate runs these. */
  test: Task[];
  /** Documented commands and probes. They prove repairs exactly, so they need no split. */
  commands: Task[];
}

export function triggerTask({ id, prompt }: TriggerCase): Task {
  const checks: Check[] = [{ type: "skill_loaded" }];
  return {
    id,
    title: prompt,
    kind: "standard",
    origin: "author",
    prompt,
    files: new Map(),
    checks,
    stopOnLoad: true,
  };
}
