import { dirname, join, resolve } from "node:path";
import { redactDeep } from "@skills-coach/redactor";
import { retroHtml } from "@skills-coach/report/retro";
import { readReport } from "./files.js";
import { writePrivate } from "./folder.js";

/** Writes report.html, by default beside report.json. */
export function renderRetro(path: string, out?: string) {
  const { file, report } = readReport(path);
  const page = resolve(out ?? join(dirname(file), "report.html"));
  writePrivate(page, retroHtml(redactDeep(report)));
  return { page, report };
}
