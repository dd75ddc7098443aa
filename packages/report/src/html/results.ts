import { type CoachResult, count, type Repair } from "@skills-coach/core";
import {
  armNames,
  duration,
  gateDetails,
  isObstacle,
  method,
  metricValue,
  nextSteps,
  repairOutcome,
  spending,
  stepOutcome,
  verdictTitle,
} from "../wording.js";
import { learningCurve, scoreBars } from "./charts.js";
import { exactTable, sealedTable } from "./evidence.js";
import { bullets, type Content, diffBlock, html, page, pill, section } from "./markup.js";

const bases = {
  "exact checks":
    "The share of static checks, documented commands and probes that pass. These are exact, so they have no interval.",
  "training tasks": "The score on the training tasks, one rollout each.",
  "held-out trigger cases":
    "The share of trigger cases, held out from the tuning, in which the skill loaded as it should, with 95% intervals.",
  "sealed tasks": "The score on tasks that the optimizer never saw, with 95% intervals.",
};

function repairRow(repair: Repair): Content {
  const { id, proven, problem, change, by, evidence, diff } = repair;
  return html`<details><summary>${pill(proven ? "good" : "muted", `${id} ${repairOutcome(repair)}`)} ${problem}</summary>
    <div class="inside"><p>${change} <small>(by ${by})</small></p><p class="soft">${evidence}</p>${diffBlock(diff)}</div></details>`;
}

function lessons({ optimization, keep }: CoachResult): Content {
  if (!optimization) return null;
  const { steps, curve, stopReason } = optimization;
  const mark = (id: string) =>
    keep === "lessons" ? pill("good", `${id} kept`) : pill("muted", `${id} not proven`);
  const tried = steps.map(
    (step) =>
      html`${pill(step.kept ? "good" : "muted", stepOutcome(step))} ${step.text} <small>${step.taskIds.join(", ")}: ${step.reason}</small>`,
  );
  return html`${bullets(optimization.lessons.map(({ id, text, evidence }) => html`${mark(id)} ${text}<br><small>${evidence}</small>`))}${learningCurve(curve)}
    <p class="soft">${stopReason} The search tunes to these tasks, so the curve is no proof.</p>
    ${steps.length > 0 && html`<details><summary>All ${count(steps.length, "step")} of the search</summary>${bullets(tried)}</details>`}`;
}

function description(result: CoachResult): Content {
  const { steps, gate } = result.description;
  const names = armNames({ ...result, basis: "held-out trigger cases" });
  const judged =
    gate &&
    html`<p>${gate.verdict === "better" ? pill("good", "D1 proven") : pill("muted", "D1 not proven")} ${gate.reason}</p>${sealedTable(gate.tasks, names)}`;
  return [bullets(steps.map(({ text, reason }) => html`${text}<br><small>${reason}</small>`)), judged];
}

function sealed(result: CoachResult): Content {
  const { gate, basis } = result;
  if (!gate) return null;
  const names = armNames({ ...result, basis: "sealed tasks" });
  return html`${basis !== "sealed tasks" && scoreBars(names, gate)}<p>${gateDetails(gate)}</p>${sealedTable(gate.tasks, names)}`;
}

function previousRun({ previous }: CoachResult): Content {
  const rows = previous?.changes.map(
    ({ metric, before, after }) =>
      html`<tr><td>${metric.replace("_", " ")}</td><td>${metricValue(metric, before)}</td><td>${metricValue(metric, after)}</td></tr>`,
  );
  return (
    previous && html`<table><tr><td></td><th>${previous.runId}</th><th>This run</th></tr>${rows}</table>`
  );
}

export function resultsHtml(result: CoachResult): string {
  const { skill, verdict, failures } = result;
  const open = failures.candidate.filter((failure) => !isObstacle(failure));
  const steps = nextSteps(result).map(
    ({ text, command }) => html`<li>${text}${command && html`<pre>${command}</pre>`}</li>`,
  );
  const head = {
    subject: skill.name,
    runId: result.runId,
    title: verdictTitle(verdict),
    tone: verdict ?? "none",
    lead: result.summary,
  };
  return page(
    head,
    html`${verdict && html`${scoreBars(armNames(result), result)}<p><small>${bases[result.basis]}</small></p>`}
${section("What to do next", html`<ol>${steps}</ol>`)}
${section("Repairs", result.repairs.map(repairRow))}
${section("Description", description(result))}
${section(result.optimization?.method === "shorter" ? "Cuts" : "Lessons", lessons(result))}
${section("Sealed tasks", sealed(result))}
${section("Exact checks", exactTable(result.exact, armNames({ ...result, basis: "exact checks" })))}
${section("Still open", bullets(open.map(({ rootCause, fix, difficulty }) => html`${rootCause}<br><small>${fix} (${difficulty})</small>`)))}
${section("The diff", diffBlock(result.diff))}
${section("What was dropped", diffBlock(result.droppedDiff))}
${section("Against the previous run", previousRun(result))}
${section("Method and cost", html`<p>${method(result)}</p><p>${spending(result)}, ${duration(result.durationMs)}.</p>${bullets(result.notices)}`)}`,
  );
}
