import {
  type Arms,
  clip,
  count,
  type EvalResult,
  type GateResult,
  type GenerationEvidence,
  type ImprovementEvidence,
  oneLine,
  percent,
  type SkillReview,
  type TestRun,
  unique,
} from "@skills-coach/core";
import { armRows, byChange } from "../eval-wording.js";
import { document, list, plain, section, table } from "../markdown/syntax.js";
import { armNames, gateDetails, method, spending, statusWords, withInterval } from "../wording.js";

const testWords: Record<TestRun["status"], string> = {
  none: "none",
  not_run: "not run",
  passed: "pass",
  failed: "fail",
  timeout: "time out",
  blocked: "can't run here",
};

/** A skill's words must not ping a person or close an issue. A word joiner stops both, and does not show. */
function inert(text: string): string {
  return text.replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|github\.com\/(?=\S+\/(issues|pull)\/)/gi, "$&\u2060");
}

/** GitHub refuses a body of more than 65,536 characters, so lists and cells are kept short. */
function some<Row extends string | string[]>(rows: Row[], show: (rows: Row[]) => string, most = 20): string {
  const short = (row: Row) => (typeof row === "string" ? clip(row, 300) : row.map((cell) => clip(cell, 300)));
  const rest = rows.length > most ? `\n\nAnd ${rows.length - most} more.` : "";
  return show(rows.slice(0, most).map(short) as Row[]) + rest;
}

function finish(title: string, body: string, message: string[]) {
  const subject = inert(clip(oneLine(title), 200));
  return {
    title: subject,
    body: inert(clip(body, 60_000)),
    message: `${subject}\n\n${inert(message.join("\n"))}\n`,
  };
}

function caseTable({ tasks }: Pick<GateResult, "tasks">, names: Arms<string>): string {
  const rows = byChange(tasks).map(({ task, scores }) => [
    clip(task.title, 80),
    ...(scores ? [percent(scores.baseline), percent(scores.candidate)] : ["error", "error"]),
  ]);
  return some(rows, (shown) => table(["Task", names.baseline, names.candidate], shown));
}

function evalBlocks(evals: EvalResult, names: Arms<string>): string[] {
  return [
    plain(evals.reason),
    table(["Measure", names.baseline, names.candidate], armRows(evals)),
    caseTable(evals, names),
    plain(`The ${evals.agent} agent did the cases on ${evals.agentModel}.`),
  ];
}

function reviewRows(reviews: SkillReview[]): string[][] {
  const row = (title: string, show: (review: SkillReview) => string | number) => [
    title,
    ...reviews.map((review) => String(show(review))),
  ];
  const findings = (level: string) => (review: SkillReview) =>
    review.findings.filter(({ severity }) => severity === level).length;
  return [
    row("Review score", ({ autoScore }) => autoScore),
    row("Errors", findings("error")),
    row("Warnings", findings("warning")),
    row("The skill's tests", ({ tests }) => testWords[tests.status]),
  ];
}

export function improvementPullRequest(evidence: ImprovementEvidence) {
  const { name, cause, reviews, coached, changes, evals, regenerated } = evidence;
  const { baseline: before, candidate: after } = reviews;
  const moved = coached.exact
    .filter(({ baseline, candidate }) => baseline.status !== candidate.status)
    .map(({ title, baseline, candidate }) => [
      title,
      statusWords[baseline.status],
      statusWords[candidate.status],
    ]);
  const sealed = coached.keep === "lessons" ? coached.gate : null;
  const body = document(
    plain(`${name} was coached because ${cause}.`),
    table(["Measure", "Before", "After"], reviewRows([before, after])),
    section(
      "Changes",
      some(
        changes.map(({ summary, evidence: proof }) => [summary, proof]),
        (rows) => table(["Change", "Proof"], rows),
      ),
    ),
    section(
      "Checks that changed",
      some(moved, (rows) => table(["Check", "Before", "After"], rows)),
    ),
    sealed &&
      section(
        "Tasks that the optimizer never saw",
        plain(
          `${withInterval(sealed.baseline)} before, ${withInterval(sealed.candidate)} after. ${gateDetails(sealed)}`,
        ),
        caseTable(sealed, armNames(coached)),
      ),
    section(
      "The skill's evals",
      ...(typeof evals === "string"
        ? [plain(evals)]
        : evalBlocks(evals, { baseline: "Before", candidate: "After" })),
    ),
    section("Still open", some(after.improvements, list, 10)),
    section("Regenerated", some(regenerated, list)),
    section(
      "Method",
      plain(`${method(coached)}${coached.models ? ` Coaching took ${spending(coached)}.` : ""}`),
      "Opened by `skills-coach auto improve`. If you close this, nothing more is proposed for the skill until it changes.",
    ),
  );
  const rise =
    after.autoScore > before.autoScore ? ` (review score ${before.autoScore} to ${after.autoScore})` : "";
  return finish(
    `Improve ${name}${rise}`,
    body,
    unique(changes.map(({ summary }) => `- ${clip(oneLine(summary), 300)}`)).slice(0, 20),
  );
}

/** It holds nothing of the sessions behind the idea, since a pull request may be public. */
export function generationPullRequest(evidence: GenerationEvidence) {
  const { idea, name, description, model, files, review, evals, regenerated } = evidence;
  const { novelty, feasibility, value } = idea.scores;
  const body = document(
    plain(description),
    section("Does it help?", ...evalBlocks(evals, evals.names)),
    section(
      "Review",
      table(["Measure", "Result"], reviewRows([review])),
      some(review.improvements, list, 10),
    ),
    section("Files", some(files, list)),
    section("Regenerated", some(regenerated, list)),
    section(
      "Method",
      plain(
        `${model} wrote the skill and its ${count(evals.tasks.length, "case")}. The cases show that an agent does what the skill says, and only you can tell whether what it says is right. The idea, ${idea.id}, scored ${novelty} for novelty, ${feasibility} for feasibility and ${value} for value.`,
      ),
      "Opened by `skills-coach auto generate`.",
    ),
  );
  return finish(`Add the ${name} skill`, body, [oneLine(description), "", oneLine(evals.reason)]);
}
