import { basename } from "node:path";
import { type BatchCell, type BatchResult, count } from "@skills-coach/core";
import {
  batchCost,
  batchHeader,
  batchRemarks,
  batchSummary,
  cellText,
  gainText,
  hasRun,
  skillTitles,
} from "../batch-wording.js";
import { bullets, html, page, pill, section } from "./markup.js";

function cellMarkup(cell: BatchCell) {
  const isBad = cell.verdict === "worse" || cell.failures.length > 0 || cell.status === "invalid";
  const label = pill((isBad && "bad") || (cell.verdict === "better" ? "good" : "muted"), cellText(cell));
  const report = cell.runDir && `${encodeURIComponent(basename(cell.runDir))}/report.html`;
  return html`<td title="${cell.reason}">${report ? html`<a href="${report}" style="text-decoration: none">${label}</a>` : label}</td>`;
}

export function batchHtml(result: BatchResult): string {
  const rows = [...skillTitles(result)]
    .filter(([skill]) => hasRun(skill))
    .map(
      ([skill, title]) =>
        html`<tr><td>${title}</td><td>${gainText(result, skill)}</td>${skill.results.map(cellMarkup)}</tr>`,
    );
  const header = batchHeader(result).map((title) => html`<th>${title}</th>`);
  const ranking = html`<div style="overflow-x: auto; overflow-wrap: normal"><table><tr>${header}</tr>${rows}</table></div>
    <p><small>Each result opens its own report. Each verdict is tested by itself, so among many a few may be chance.</small></p>`;
  const commands = result.skills.flatMap(({ results }) =>
    results.flatMap(({ applyCommand }) => applyCommand ?? []),
  );
  return page(
    {
      subject: result.kind,
      runId: result.runId ?? "",
      title: count(result.skills.length, "skill"),
      tone: "unchanged",
      lead: batchSummary(result),
    },
    html`${section("Ranking", rows.length > 0 && ranking)}${section("Worth a look", bullets(batchRemarks(result)))}
    ${section("To take the changes", commands.length > 0 && html`<pre>${commands.join("\n")}</pre>`)}
    ${section("Cost", html`<p>${batchCost(result)}</p>`)}`,
  );
}
