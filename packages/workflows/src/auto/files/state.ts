import { join } from "node:path";
import { parseInput, parseJsonInput } from "@skills-coach/core";
import * as z from "zod";
import { deliverySchema } from "../git/delivery.js";
import { type Checkout, checkVersion, places, readStored, writeStored } from "./store.js";

const keptEntries = 60;
const history = z.array(z.looseObject({})).default([]);

const improvementSchema = z.looseObject({
  last_skill_index: z.int().default(-1),
  /** Unlike the index, this keeps its place when skills come and go. */
  last_skill: z.string().optional(),
  /** The skill whose turn was cut short. It gets one more. */
  unfinished: z.string().optional(),
  undelivered: deliverySchema.extend({ skill: z.string(), hash: z.string() }).optional(),
  /** For each skill, the content to which a change was last proposed. */
  proposed: z.record(z.string(), z.object({ hash: z.string(), where: z.string() })).default({}),
  history,
});

const generationSchema = z.looseObject({
  last_run: z.string().nullish(),
  /** By the id of the idea. */
  undelivered: z
    .record(z.string(), deliverySchema.extend({ skill: z.string(), score: z.number() }))
    .default({}),
  history,
});

function stateFile<State extends { history: object[] }>(path: string, schema: z.ZodType<State>) {
  function read(checkout: Checkout): State {
    const file = join(checkout.root, path);
    const content = parseJsonInput(z.unknown(), readStored(checkout, path).trim() || "{}", file);
    checkVersion(content, file);
    return parseInput(schema, content, file);
  }
  function update(checkout: Checkout, change: (state: State) => void): void {
    const state = read(checkout);
    change(state);
    const stored = { version: 1, ...state, history: state.history.slice(-keptEntries) };
    writeStored(checkout, path, `${JSON.stringify(stored, null, 2)}\n`);
  }
  return { read, update };
}

export const improvementState = stateFile(places.improvementState, improvementSchema);
export const generationState = stateFile(places.generationState, generationSchema);

export type ImprovementState = z.infer<typeof improvementSchema>;
export type GenerationState = z.infer<typeof generationSchema>;
