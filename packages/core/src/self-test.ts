export const difficulties = ["easy", "medium", "hard"] as const;
export type Difficulty = (typeof difficulties)[number];

export interface CatalogTask {
  id: string;
  title: string;
  /** With none, it belongs to every domain. */
  domain?: string;
  difficulty: Difficulty;
  prompt: string;
  criteria: string[];
  /** What the auto-training skill calls it in its logs. */
  formerTitle?: string;
}

export interface Grade {
  /** From 0 to 100. Null when the judge or the agent broke down, which says nothing about the answer. */
  score: number | null;
  feedback: string;
  /** A skill's id as the judge wrote it. It may hold anything. */
  suggestion: string | null;
}

export interface GradedAnswer extends Grade {
  round: number;
  /** The staged skill that the agent was given for this answer, and whether it loaded it. */
  skill: { id: string; loaded: boolean } | null;
  snippet: string;
  /** It ran out of time or turns, so no judge saw it. */
  unfinished: boolean;
  /** It told the judge how to score it. Those words were kept from the judge. */
  addressedJudge: boolean;
}

/** The grade is that of the last scored answer that the agent gave with skills that it still has. */
export interface SelfTestTask extends Grade, Pick<CatalogTask, "id" | "title" | "difficulty"> {
  status: "pass" | "fail" | "error";
  rounds: number;
  installed: string[];
  answers: GradedAnswer[];
}

export interface SkillDecision {
  id: string;
  /** The task that it was suggested for. Null for a skill that IDENTITY.md requires. */
  taskId: string | null;
  kept: boolean;
  reason: string;
}

export interface SelfTestFindings {
  tasks: SelfTestTask[];
  passed: number;
  /** Over the tasks that have a score, if any does. */
  average: number | null;
  skills: SkillDecision[];
  /** The ids of the skills that were moved into the workspace. */
  installed: string[];
  insights: string[];
  /** The average was low enough to look for required skills that are missing. */
  selfCorrected: boolean;
  /** Why the run ended early. */
  stopped: string | null;
}

export interface SelfTestResult extends SelfTestFindings {
  version: 1;
  /** Local time, as YYYY-MM-DD HH:MM. */
  time: string;
  domain: string;
  agent: string;
  judge: string;
  threshold: number;
}

export interface TaskHistory {
  /** Null for a task of another catalog, which is known by its title alone. */
  id: string | null;
  title: string;
  /** Oldest first. */
  runs: { time: string; score: number | null }[];
}
