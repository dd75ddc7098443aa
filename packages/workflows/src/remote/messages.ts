import {
  type ErrorKind,
  type FileTree,
  innerPathSchema,
  taskNeedsSchema,
  type Usage,
} from "@skills-coach/core";
import * as z from "zod";
import { configSchema } from "../config/schema.js";
import type { Performer } from "../performer.js";

const tree = z.custom<FileTree>((value) => value instanceof Map);
const name = innerPathSchema.refine((path) => !path.includes("/"));

/** Evals and checks stay with the run: a worker never holds the answers. */
const skillSchema = z.object({ name: z.string(), folder: name, files: tree });
export type SentSkill = z.infer<typeof skillSchema>;

const taskSchema = taskNeedsSchema.extend({
  id: z.string(),
  prompt: z.string(),
  files: tree,
  stopOnLoad: z.boolean().optional(),
});
export type SentTask = z.infer<typeof taskSchema>;

const settingSchema = z.object({
  /** New each time that a run starts or resumes, so that workers try a refused key afresh. */
  session: z.string(),
  skill: skillSchema,
  models: z.object({ model: z.string(), agent: configSchema.shape.agent.unwrap(), agentModel: z.string() }),
  execution: configSchema.shape.execution,
  sandbox: configSchema.shape.sandbox,
  build: z.string(),
  /** Whether the run allows commands to run unconfined. */
  trust: z.boolean(),
  /** The skill's node_modules. */
  packages: tree,
});
export type Setting = z.infer<typeof settingSchema>;

const workSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("describe") }),
  z.object({ type: z.literal("needs"), skill: skillSchema, tasks: z.array(taskSchema) }),
  z.object({
    type: z.literal("ask"),
    system: z.string(),
    messages: z.array(z.object({ role: z.literal("user"), text: z.string() })),
    output: z.object({ name: z.string(), schema: z.record(z.string(), z.unknown()) }).optional(),
    maxTokens: z.int(),
    temperature: z.number().optional(),
  }),
  z.object({
    type: z.literal("rollout"),
    skill: skillSchema.nullable(),
    others: z.array(skillSchema),
    task: taskSchema,
    trial: z.int(),
    temperature: z.number(),
  }),
]);
export type Work = z.infer<typeof workSchema>;

const optional = z.string().optional();

/** What a run asks of a worker. It holds no key, and no address. */
export const jobSchema = z.object({
  version: z.literal(2),
  setting: settingSchema,
  /** What the worker's description has to say, or its scores would not be the run's. */
  expected: z.object({ identity: optional, modelEndpoint: optional, baseUrl: optional }),
  allowance: z.object({ dollars: z.number().optional(), tokens: z.number().optional() }),
  work: workSchema,
});
export type Job = z.infer<typeof jobSchema>;

/** A worker's agent and servers. All but the agent are digests. */
export interface Description extends Pick<Performer, "agent" | "tools"> {
  identity: string;
  modelEndpoint: string;
  baseUrl: string;
}

export type Answer = { worker: { id: string; name: string }; spent: Usage } & (
  | { value: unknown; tools?: string; isUnconfined: boolean }
  | { needsMoreRoom: true }
  | { error: { kind: ErrorKind; message: string } }
);
