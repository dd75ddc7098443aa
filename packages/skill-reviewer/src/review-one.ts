import {
  type CheckedSkill,
  type ModelReview,
  type Skill,
  type SkillReview,
  sum,
  type TestRun,
} from "@skills-coach/core";
import { scoreAreas } from "./score.js";

interface Evidence {
  /** Null for one that could not be read. */
  skill: Skill | null;
  checked: CheckedSkill;
  hasScripts: boolean;
  tests: TestRun;
  /** How many of its eval cases can be run. Left out, they play no part. */
  evalCases?: number;
  modelReview: ModelReview | null;
  /** In any proportion. */
  weights: SkillReview["weights"];
}

/** Scores a checked skill, and blends in a model's review if there is one. */
export function reviewOne({
  skill,
  checked,
  hasScripts,
  tests,
  evalCases,
  modelReview,
  weights,
}: Evidence): SkillReview {
  const { path, name, findings } = checked;
  const areas = scoreAreas(skill, findings, tests, evalCases);
  const autoScore = sum(areas.map(({ score }) => score));
  const model = modelReview ? weights.model / (weights.auto + weights.model) : 0;
  const causes = Map.groupBy(
    areas.flatMap(({ losses }) => losses),
    ({ file, line, message, fix }) => `${file}:${line}: ${message} ${fix}`,
  );
  const cost = (cause: string) => sum(causes.get(cause)?.map(({ points }) => points) ?? []);
  const suggested = (modelReview?.findings ?? []).map(
    ({ path, line, message, improvement }) => `${path}${line ? `:${line}` : ""}: ${message} ${improvement}`,
  );
  return {
    path,
    name,
    score: Math.round(autoScore * (1 - model) + (modelReview?.score ?? 0) * model),
    autoScore,
    areas,
    findings,
    improvements: [...[...causes.keys()].sort((a, b) => cost(b) - cost(a)), ...suggested],
    hasScripts,
    evalCases: evalCases ?? 0,
    tokens: checked.tokens,
    tests,
    modelReview,
    weights: { auto: 1 - model, model },
  };
}

const testStanding: Record<TestRun["status"], number> = {
  passed: 2,
  not_run: 1,
  blocked: 1,
  none: 0,
  failed: 0,
  timeout: 0,
};

/** The best first. Among equal scores: tests, then more eval cases, then fewer tokens. */
export function byRank(a: SkillReview, b: SkillReview): number {
  return (
    b.score - a.score ||
    testStanding[b.tests.status] - testStanding[a.tests.status] ||
    b.evalCases - a.evalCases ||
    a.tokens.always + a.tokens.loaded - (b.tokens.always + b.tokens.loaded)
  );
}
