import { type EvalResult, percent, type TriggerResult } from "@skills-coach/core";
import {
  armRows,
  byChange,
  evalCost,
  observations,
  triggerOutcome,
  triggerSummary,
} from "../eval-wording.js";
import { gateDetails, verdictTitle } from "../wording.js";
import { scoreBars } from "./charts.js";
import { sealedTable } from "./evidence.js";
import { bullets, html, page, pill, section } from "./markup.js";

export function evalHtml(result: EvalResult): string {
  const { names, verdict, regressions } = result;
  const rows = armRows(result).map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const fresh = regressions.filter(({ confirmed }) => confirmed).map((regression) => regression.comparison);
  return page(
    {
      subject: result.skill,
      runId: result.runId,
      title: verdictTitle(verdict),
      tone: verdict ?? "none",
      lead: result.reason,
    },
    html`${verdict && html`${scoreBars(names, result)}<p><small>${gateDetails(result)}</small></p>`}
    ${section("Why the eval fails", bullets(result.failures))}
    ${section("The two arms", html`<table><tr><td></td><th>${names.baseline}</th><th>${names.candidate}</th></tr>${rows}</table>`)}
    ${section("Worth a look", bullets([...observations(result), ...result.notices]))}
    ${section("Regressions, on fresh trials", sealedTable(fresh, names))}
    ${section("Cases", sealedTable(byChange(result.tasks), names))}
    ${section("Method and cost", html`<p>${evalCost(result)}</p>`)}`,
  );
}

export function triggersHtml(result: TriggerResult): string {
  const cases = result.cases
    .toSorted((a, b) => Number(a.correct) - Number(b.correct))
    .map(
      (item) =>
        html`${item.correct ? pill("good", "right") : pill("bad", "miss")} ${item.prompt}<br><small>${item.id}: ${triggerOutcome(item)}</small>`,
    );
  const tone = result.accuracy === 1 ? "better" : "inconclusive";
  return page(
    {
      subject: result.skill,
      runId: result.runId,
      title: `${percent(result.accuracy)} right`,
      tone,
      lead: triggerSummary(result),
    },
    html`${section("Why the eval fails", bullets(result.failures))}${section("Trigger cases", bullets(cases))}
    ${section("Method and cost", html`<p>${evalCost(result)}</p>${bullets(result.notices)}`)}`,
  );
}
