import { type BatchResult, clip } from "@skills-coach/core";
import { batchCost, batchHeader, batchRemarks, batchRows, batchSummary } from "../batch-wording.js";
import { document, list, plain, section, table } from "./syntax.js";

/** A comment on a pull request holds 65,536 characters. */
const mostCells = 400;
const mostRemarks = 40;

export function batchMarkdown(result: BatchResult): string {
  const rows = batchRows(result);
  const shown = rows.slice(0, Math.ceil(mostCells / (result.setups.length + 1)));
  const remarks = batchRemarks(result).slice(0, mostRemarks);
  return document(
    `# Skills Coach: ${result.kind}`,
    plain(batchSummary(result)),
    section("Worth a look", list(remarks.map((remark) => clip(remark, 600)))),
    section(
      "Ranking",
      table(
        batchHeader(result),
        shown.map((row) => row.map((cell) => clip(cell, 80))),
      ),
      rows.length > shown.length && `${rows.length - shown.length} more are in report.html.`,
    ),
    result.runId && plain(batchCost(result)),
  );
}
