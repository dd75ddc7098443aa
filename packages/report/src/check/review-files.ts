import { count, fenced, type ReviewArea, type SkillReview, type TestRun } from "@skills-coach/core";
import { document, list, plain, section, table } from "../markdown/syntax.js";

export const areaTitles: Record<ReviewArea, string> = {
  metadata_use_case: "Metadata and use case",
  workflow_coverage: "Workflow",
  execution_safety_reproducibility: "Execution and safety",
  supporting_artifacts: "Supporting files",
  test_health: "Tests",
};

export const testsInWords: Record<TestRun["status"], string> = {
  none: "The skill has no tests that can be run.",
  not_run: "The skill's tests were not run; --with-tests runs them.",
  passed: "The skill's tests pass.",
  failed: "The skill's tests fail.",
  timeout: "The skill's tests did not finish in time.",
  blocked: "The skill's tests can't run here, which costs no points.",
};

/** The score that the original reviewer calls a pass. */
const passMark = 90;

const errorsOf = ({ findings }: SkillReview) =>
  findings.filter(({ severity }) => severity === "error").length;

function costliestRule({ areas }: SkillReview): string {
  const totals = new Map<string, number>();
  for (const { rule, points } of areas.flatMap(({ losses }) => losses))
    totals.set(rule, (totals.get(rule) ?? 0) + points);
  const [worst] = [...totals].sort(([, a], [, b]) => b - a);
  return worst ? `${worst[0]} (-${worst[1]})` : "";
}

/** A header, then a row for each skill. */
export function rankingRows(reviews: readonly SkillReview[]): string[][] {
  const blended = reviews.some(({ modelReview }) => modelReview);
  const axes = ({ autoScore, modelReview }: SkillReview) =>
    blended ? [autoScore, modelReview?.score ?? "-"] : [];
  return [
    [
      "Rank",
      "Score",
      ...(blended ? ["Rules", "Model"] : []),
      "Errors",
      "Evals",
      "Tokens",
      "Skill",
      "Costliest fault",
    ],
    ...reviews.map((review, index) =>
      [
        index + 1,
        review.score,
        ...axes(review),
        errorsOf(review),
        review.evalCases,
        review.tokens.loaded,
        review.path,
        costliestRule(review),
      ].map(String),
    ),
  ];
}

function reviewMarkdown(review: SkillReview): string {
  const { name, score, autoScore, areas, tests, modelReview, weights } = review;
  const losses = areas.flatMap(({ area, losses }) =>
    losses.map(({ points, file, line, message, fix }) => [
      areaTitles[area],
      `${points}`,
      `${file}:${line}`,
      message,
      fix,
    ]),
  );
  return document(
    `# Review of ${plain(name)}: ${score} of 100`,
    modelReview &&
      `The rules give ${autoScore} and the model ${modelReview.score}, whose weight is ${weights.model.toFixed(2)}.`,
    table(
      ["Area", "Score"],
      areas.map(({ area, score, max }) => [areaTitles[area], `${score} of ${max}`]),
    ),
    section("Lost points", table(["Area", "Points", "Where", "Why", "Fix"], losses)),
    section(
      "Tests",
      plain(testsInWords[tests.status]),
      tests.output && fenced(`$ ${tests.command}\n${tests.output}`),
    ),
    modelReview &&
      section(
        "The model's review",
        plain(modelReview.summary),
        list(
          modelReview.findings.map(
            (item) =>
              `${item.severity}, ${item.path}${item.line ? `:${item.line}` : ""}: ${item.message} ${item.improvement}`,
          ),
        ),
      ),
  );
}

/** In the shape of the original reviewer's report, so that what reads that one reads this. */
function reviewJson(review: SkillReview, time: Date) {
  const { name, score, autoScore, areas, tests, modelReview, weights, improvements } = review;
  const levels = { error: "high", warning: "medium", info: "low" };
  const findings = review.findings.map(({ rule, severity, file, line, message, fix }) => {
    return { rule, severity: levels[severity], path: file, line, message, improvement: fix };
  });
  const subject = { skill_name: name, skill_file: `${review.path}/SKILL.md` };
  return {
    version: 1,
    generated_at: time.toISOString(),
    selection_mode: "manual",
    ...subject,
    auto_review: {
      ...subject,
      skill_type: review.hasScripts ? "executable" : "knowledge_only",
      score: autoScore,
      score_breakdown: Object.fromEntries(areas.map(({ area, score }) => [area, score])),
      lost_points: areas.flatMap(({ area, losses }) => losses.map((loss) => ({ area, ...loss }))),
      findings,
      improvements_required: autoScore < passMark,
      improvement_items: improvements.slice(0, improvements.length - (modelReview?.findings.length ?? 0)),
      test_status: tests.status,
      test_command: tests.command,
      test_output: tests.output,
    },
    llm_review: { provided: modelReview !== null, ...modelReview },
    final_review: {
      score,
      weights: { auto_weight: weights.auto, llm_weight: weights.model },
      improvements_required: score < passMark,
      improvement_items: improvements,
      findings: [
        ...findings.map((finding) => ({ ...finding, axis: "auto" })),
        ...(modelReview?.findings ?? []).map((finding) => ({ ...finding, axis: "llm" })),
      ],
    },
  };
}

const answerForm =
  'Reply with JSON only: {"summary": "...", "findings": [{"severity": "high|medium|low", "path": "...", "line": 1, "message": "...", "improvement": "..."}], "score": 0}';

/** The reports by file name. `prompts` are by the skill's path. */
export function reviewFiles(
  reviews: readonly SkillReview[],
  prompts: ReadonlyMap<string, string>,
  time: Date,
): Map<string, string> {
  const stamp = time.toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "");
  const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
  const files = new Map<string, string>();
  const uses = new Map([["all", 1]]);
  const results = reviews.map((review) => {
    const slug =
      review.name
        .toLowerCase()
        .replace(/[^a-z\d]+/g, "-")
        .slice(0, 64)
        .replace(/^-|-$/g, "") || "skill";
    const use = (uses.get(slug) ?? 0) + 1;
    uses.set(slug, use);
    const name = `${slug}${use > 1 ? `_${use}` : ""}_${stamp}`;
    const prompt = prompts.get(review.path);
    files.set(`skill_review_${name}.json`, json(reviewJson(review, time)));
    files.set(`skill_review_${name}.md`, reviewMarkdown(review));
    if (prompt) files.set(`skill_review_prompt_${name}.md`, `${prompt}\n${answerForm}\n`);
    const { path, score } = review;
    return {
      skill: review.name,
      path,
      score,
      pass: score >= passMark,
      high_findings: errorsOf(review),
      report: `skill_review_${name}.json`,
    };
  });
  if (reviews.length > 1) {
    const [header = [], ...rows] = rankingRows(reviews);
    files.set(
      `skill_review_all_${stamp}.json`,
      json({ version: 1, generated_at: time.toISOString(), results }),
    );
    files.set(
      `skill_review_all_${stamp}.md`,
      document(`# Review of ${count(reviews.length, "skill")}`, table(header, rows)),
    );
  }
  return files;
}
