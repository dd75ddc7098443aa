import type { Skill } from "./skill.js";

export interface Lesson {
  id: string;
  text: string;
  /** The passage of SKILL.md that it stands in for. With none, it is added at the end. */
  replaces: string | null;
  /** The failure that it should remove. */
  failure: string;
  /** The training tasks on which it did. */
  taskIds: string[];
}

export type LibraryOperation = "add" | "modify" | "merge" | "delete";

/** Something that the search tried or decided, and why. */
export interface SearchStep {
  round: number;
  action: LibraryOperation | "skip";
  taskIds: string[];
  text: string;
  kept: boolean;
  reason: string;
}

export interface Optimization {
  method: "training_free_grpo" | "vanilla_grpo";
  skill: Skill;
  lessons: Lesson[];
  steps: SearchStep[];
  /** The score on the training tasks, against the rollouts spent so far. */
  curve: { round: number; rollouts: number; score: number }[];
  stopReason: string;
}
