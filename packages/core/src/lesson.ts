import * as z from "zod";
import type { Skill } from "./skill.js";

export const lessonSchema = z.object({
  id: z.string(),
  domain: z.enum(["markdown", "code"]),
  /** What it says or does. */
  text: z.string(),
  /** With no passage to replace, `with` is added at the end of SKILL.md. */
  edit: z.object({ file: z.string(), replaces: z.string().nullable(), with: z.string() }),
  /** Material that is too long for SKILL.md, which then only points to it. */
  reference: z.object({ path: z.string(), content: z.string() }).optional(),
  /** The failure that it should remove, the training tasks on which it did, and how that showed. */
  failure: z.string(),
  taskIds: z.array(z.string()),
  evidence: z.string(),
});

export type Lesson = z.infer<typeof lessonSchema>;
export type Domain = Lesson["domain"];

export type LibraryOperation = "add" | "modify" | "merge" | "delete";

/** Something that the search tried or decided, and why. */
export interface SearchStep {
  round: number;
  domain: Domain | "description";
  action: LibraryOperation | "cut" | "skip";
  taskIds: string[];
  text: string;
  kept: boolean;
  reason: string;
}

export interface Optimization {
  method: "training_free_grpo" | "vanilla_grpo" | "shorter";
  skill: Skill;
  lessons: Lesson[];
  steps: SearchStep[];
  /** The score on the training tasks, against the rollouts spent so far. */
  curve: { round: number; rollouts: number; score: number }[];
  stopReason: string;
}

/** What earlier runs on the same skill found. */
export interface Recollection {
  lessons: Lesson[];
  rejected: Pick<SearchStep, "domain" | "text" | "reason">[];
}
