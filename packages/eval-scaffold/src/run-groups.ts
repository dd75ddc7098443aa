import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  CoachError,
  type ModeComparison,
  type ModeSummary,
  parseJsonInput,
  unique,
} from "@skills-coach/core";
import { resolveInside } from "@skills-coach/sandbox";
import { decode } from "@skills-coach/skill-files";
import * as z from "zod";

export const modes = ["with-skill", "without-skill"] as const;
export type Mode = (typeof modes)[number];

const texts = z.array(z.string());
const summarySchema = z.object({
  version: z.literal(1),
  kind: z.enum(["static", "live"]),
  mode: z.enum(modes),
  passed: z.boolean(),
  score: z.number().optional(),
  checks: z.array(
    z.object({
      name: z.string(),
      passed: z.boolean(),
      score: z.number().optional(),
      errors: texts,
      notes: texts,
    }),
  ),
  verdict: z.string().optional(),
});

export function checkGroupName(group: string): void {
  if (!/^\w[\w.-]{0,99}$/.test(group)) {
    throw new CoachError(
      "input",
      `"${group}" can't name a run group. Use letters, digits, dots, hyphens and underscores.`,
    );
  }
}

function groupFile(skillDir: string, group: string, path: string): string {
  checkGroupName(group);
  return resolveInside(realpathSync(skillDir), `evals/runs/${group}/${path}`);
}

function write(file: string, content: string | object): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  return file;
}

/** Saves one mode's results under evals/runs, and returns the folder. */
export function writeMode(
  place: { skillDir: string; group: string },
  summary: ModeSummary,
  markdown: string,
  metadata: object,
): string {
  const file = (name: string) => groupFile(place.skillDir, place.group, `${summary.mode}/${name}`);
  write(file("summary.json"), { version: 1, ...summary });
  write(file("summary.md"), markdown);
  const about = {
    version: 1,
    run_group: place.group,
    mode: summary.mode,
    created_at: new Date().toISOString(),
    ...metadata,
  };
  return dirname(write(file("run_metadata.json"), about));
}

/** Compares a run group's two modes, and saves the comparison beside them. */
export function compareModes(
  { skillDir, group }: { skillDir: string; group: string },
  toMarkdown: (comparison: ModeComparison) => string,
): ModeComparison & { dir: string } {
  function read(mode: Mode): ModeSummary {
    const file = groupFile(skillDir, group, `${mode}/summary.json`);
    if (existsSync(file)) return parseJsonInput(summarySchema, decode(readFileSync(file)), file);
    const advice = `Run \`preflight --mode ${mode} --run-group ${group}\`, or \`eval --run-group ${group}\` for both.`;
    throw new CoachError("input", `The run group ${group} has no ${mode} results. ${advice}`);
  }
  const [withSkill, withoutSkill] = [read("with-skill"), read("without-skill")];
  if (withSkill.kind !== withoutSkill.kind) {
    throw new CoachError(
      "input",
      `In ${group}, one mode is static and the other live, so they can't be compared.`,
    );
  }
  const find = ({ checks }: ModeSummary, name: string) => checks.find((check) => check.name === name) ?? null;
  const checks = unique([...withSkill.checks, ...withoutSkill.checks].map(({ name }) => name)).map(
    (name) => ({
      name,
      withSkill: find(withSkill, name),
      withoutSkill: find(withoutSkill, name),
    }),
  );
  const comparison = { group, kind: withSkill.kind, withSkill, withoutSkill, checks };
  write(groupFile(skillDir, group, "comparison.json"), { version: 1, ...comparison });
  return {
    ...comparison,
    dir: dirname(write(groupFile(skillDir, group, "comparison.md"), toMarkdown(comparison))),
  };
}
