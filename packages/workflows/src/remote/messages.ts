import { type FileTree, innerPathSchema, taskNeedsSchema } from "@skills-coach/core";
import * as z from "zod";
import { configSchema } from "../config/schema.js";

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
  /** A local model's server, for workers that name none of their own. */
  baseUrl: z.string().optional(),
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

/** What a run asks of a worker. It holds no key, and no address that a key would go to. */
export const jobSchema = z.object({ version: z.literal(1), setting: settingSchema, work: workSchema });
