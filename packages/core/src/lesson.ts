import * as z from "zod";
import type { Skill } from "./skill.js";

export const editActions = ["replace", "insert", "add_paragraph", "rewrite_section"] as const;

/**
 * `replace` changes a passage wherever it stands in the file, and deletes it if the text is empty. `insert` goes on
 * from the passage. `add_paragraph` follows the passage's paragraph, or with no passage, ends the file.
 * `rewrite_section` takes a heading as its passage.
 */
const editSchema = z.object({
  file: z.string(),
  action: z.enum(editActions),
  passage: z.string(),
  text: z.string(),
});

const currentSchema = z.object({
  id: z.string(),
  domain: z.enum(["markdown", "code"]),
  /** What it says or does. */
  text: z.string(),
  edits: z.array(editSchema),
  /** Material that is too long for SKILL.md, which then only points to it. */
  reference: z.object({ path: z.string(), content: z.string() }).optional(),
  /** The failure that it should remove, the training tasks on which it did, and how that showed. */
  failure: z.string(),
  taskIds: z.array(z.string()),
  evidence: z.string(),
});

export type Lesson = z.infer<typeof currentSchema>;
export type LessonEdit = z.infer<typeof editSchema>;

/** In files of version 1 a lesson has one edit, which replaces a passage or adds a list item at the end. */
const firstVersionSchema = currentSchema
  .omit({ edits: true })
  .extend({ edit: z.object({ file: z.string(), replaces: z.string().nullable(), with: z.string() }) })
  .transform(({ edit: { file, replaces, with: text }, ...lesson }): Lesson => {
    const edit: LessonEdit = replaces
      ? { file, action: "replace", passage: replaces, text }
      : { file, action: "add_paragraph", passage: "", text: `- ${text}` };
    return { ...lesson, edits: [edit] };
  });

export const lessonSchema = z.union([currentSchema, firstVersionSchema]);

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

/** Failures that the reflector puts down to something other than the skill. */
export interface Dispute {
  fault: "check" | "environment";
  cause: string;
  taskIds: string[];
}

export interface Optimization {
  method: "training_free_grpo" | "vanilla_grpo" | "shorter";
  skill: Skill;
  lessons: Lesson[];
  steps: SearchStep[];
  disputes: Dispute[];
  /** The estimated score on the training tasks, against the rollouts spent so far. */
  curve: { round: number; rollouts: number; score: number }[];
  stopReason: string;
}

/** What earlier runs on the same skill found. */
export interface Recollection {
  lessons: Lesson[];
  rejected: Pick<SearchStep, "domain" | "text" | "reason">[];
}
