import type { CheckReport } from "@skills-coach/core";
import { pathFrom } from "./place.js";

const commands = { error: "error", warning: "warning", info: "notice" };

const data = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands, one a line. GitHub shows only a step's first few, and finds files from the repository's `root`. */
export function githubAnnotations({ skills }: CheckReport, root: string): string[] {
  return skills.flatMap((skill) =>
    skill.findings.map((finding) => {
      const { severity, line, rule, message, fix } = finding;
      const place = `file=${property(pathFrom(root, skill, finding))},line=${line},title=${rule}`;
      return `::${commands[severity]} ${place}::${data(`${message} ${fix}`)}`;
    }),
  );
}
