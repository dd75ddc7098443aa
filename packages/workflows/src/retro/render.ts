import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { redactDeep, redactPersonal } from "@skills-coach/redactor";
import { retroHtml } from "@skills-coach/report/retro";
import { readReport } from "./files.js";
import { writePrivate } from "./folder.js";

/** Writes report.html, by default beside report.json. */
export function renderRetro(path: string, out?: string, { quotes = true }: { quotes?: boolean } = {}) {
  const { file, report } = readReport(path);
  const page = resolve(out ?? join(dirname(file), "report.html"));
  // An agent or a person may have written the report, so nothing in it counts as clean.
  const clean: typeof report = JSON.parse(JSON.stringify(redactDeep(report)), (_, value) =>
    typeof value === "string" ? redactPersonal(value, homedir()) : value,
  );
  writePrivate(page, retroHtml(clean, { quotes }));
  return { page, report };
}
