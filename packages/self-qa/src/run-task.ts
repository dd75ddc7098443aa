import type {
  CatalogTask,
  GradedAnswer,
  Rollout,
  SelfTestTask,
  Skill,
  SkillDecision,
} from "@skills-coach/core";
import { type GradingDependencies, gradeAnswer } from "./grade-answer.js";
import type { Installer, StagedSkill } from "./installer.js";
import { parseSkillId } from "./skill-id.js";
import { weigh } from "./trial.js";

export interface TaskDependencies extends GradingDependencies {
  /** Has the agent answer afresh, with the workspace's skills and this one beside them. */
  answer(task: CatalogTask, staged: Skill | null): Promise<Rollout>;
  installer: Installer;
}

/** Filled in as the task goes, so that a run that breaks off keeps what it had. */
export interface TaskRecord {
  task: CatalogTask;
  answers: GradedAnswer[];
  /** Those of the answers that were given with just the skills that the workspace has now. */
  standing: GradedAnswer[];
  skills: SkillDecision[];
}

export interface TaskSettings {
  threshold: number;
  rounds: number;
}

function describe({ round, skill, score, feedback, unfinished }: GradedAnswer): string {
  const result = score === null || unfinished ? feedback : score;
  return `round ${round}${skill ? `, with ${skill.id}` : ""}: ${result}`;
}

/** Every round after the first is a plain retry, and then a trial of the skill that the round before suggested. */
export async function runTask(
  record: TaskRecord,
  settings: TaskSettings,
  deps: TaskDependencies,
): Promise<void> {
  const { task } = record;
  const { installer, onEvent } = deps;
  const considered = new Set<string>();
  const mayImprove = ({ score, unfinished }: GradedAnswer) =>
    score !== null && score < settings.threshold && !unfinished;

  async function attempt(round: number, staged?: StagedSkill): Promise<GradedAnswer> {
    deps.signal?.throwIfAborted();
    const rollout = await deps.answer(task, staged?.skill ?? null);
    const { answer, fatal } = await gradeAnswer(task, rollout, deps);
    const graded = {
      round,
      skill: staged ? { id: staged.id, loaded: rollout.skillLoaded } : null,
      ...answer,
    };
    record.answers.push(graded);
    if (!staged) record.standing.push(graded);
    onEvent?.({ type: "note", message: describe(graded) });
    if (fatal) throw fatal;
    return graded;
  }

  async function tryOut(staged: StagedSkill, round: number) {
    const withSkill: GradedAnswer[] = [];
    for (;;) {
      withSkill.push(await attempt(round, staged));
      let verdict = weigh(withSkill, record.standing);
      if (!verdict) {
        await attempt(round);
        verdict = weigh(withSkill, record.standing);
      }
      if (!verdict) continue;
      const refusal = verdict.kept ? installer.keep(staged) : undefined;
      if (refusal) return { kept: false, reason: refusal };
      if (verdict.kept) record.standing = withSkill;
      return verdict;
    }
  }

  /** `retry` is the plain answer that the skill has to beat, if a round was left for one. */
  async function judgeSkill(id: string | undefined, retry?: GradedAnswer) {
    const rejected = (reason: string) => ({ kept: false, reason });
    if (!id) return rejected("it is not a valid skill id");
    if (!retry) return rejected("no round was left to try it");
    if (retry.score === null || retry.unfinished)
      return rejected(`there is no plain retry to compare it with (${retry.feedback})`);
    if (!mayImprove(retry)) return rejected(`a plain retry passed without it, with ${retry.score}`);
    const staged = await installer.stage(id);
    return "refusal" in staged ? rejected(staged.refusal) : tryOut(staged, retry.round);
  }

  async function consider({ suggestion }: GradedAnswer, retry?: GradedAnswer): Promise<void> {
    if (!suggestion) return;
    const valid = parseSkillId(suggestion);
    const id = valid ?? suggestion;
    if (considered.has(id)) return;
    considered.add(id);
    const decision = { id, taskId: task.id, kept: false, reason: "the run ended before its trial did" };
    record.skills.push(decision);
    Object.assign(decision, await judgeSkill(valid, retry));
    onEvent?.({ type: "note", message: `${decision.kept ? "kept" : "rejected"} ${id}: ${decision.reason}` });
  }

  let latest = await attempt(1);
  for (let round = 2; round <= settings.rounds && mayImprove(latest); round++) {
    const retry = await attempt(round);
    await consider(latest, retry);
    latest = record.standing.at(-1) ?? retry;
  }
  if (mayImprove(latest)) await consider(latest);
}

/** Nothing, for a task that was cut off before its first answer. */
export function outcomeOf(
  { task, answers, standing, skills }: TaskRecord,
  threshold: number,
): SelfTestTask[] {
  const final = standing.findLast(({ score }) => score !== null) ?? standing.at(-1);
  if (!final) return [];
  const { score, feedback, suggestion } = final;
  const scored = score !== null && score >= threshold ? "pass" : "fail";
  return [
    {
      ...{ id: task.id, title: task.title, difficulty: task.difficulty, score, feedback, suggestion },
      status: score === null ? "error" : scored,
      rounds: answers.at(-1)?.round ?? 0,
      installed: skills.filter(({ kept }) => kept).map(({ id }) => id),
      answers,
    },
  ];
}
