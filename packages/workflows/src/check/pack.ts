import { createHash } from "node:crypto";
import { mkdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CheckFinding, type SkillAgent, skillAgents } from "@skills-coach/core";
import { isWithin, readSkill, replaceFile, zipTree } from "@skills-coach/skill-files";
import { selectRules } from "@skills-coach/skill-reviewer";
import { outsideSkill } from "../locations.js";
import { folderOf, inspect } from "./inspect.js";

interface PackOptions {
  path: string;
  /** By default the working folder, or beside the skill when the working folder is in it. */
  outputDir?: string;
  /** The agents that must load it; all by default. */
  agents?: readonly SkillAgent[];
  /** Rules that are turned off. Those on loading still apply. */
  disable?: readonly string[];
  /** Git-ignored files and folders to pack all the same. */
  granted?: readonly string[];
}

export interface PackedSkill {
  /** Null when the skill was refused, and nothing was written. */
  file: string | null;
  refusals: CheckFinding[];
  /** The other errors and warnings. */
  findings: CheckFinding[];
  files: string[];
  leftOut: { path: string; reason: string }[];
  bytes: number;
  sha256: string | null;
}

const junk =
  /(^|\/)(\.(git\w*|hg|svn|idea|vscode|cache|tox|nyc_output|ipynb_checkpoints|coverage)|__MACOSX|[^/]+\.egg-info|Thumbs\.db|desktop\.ini)(\/|$)|(^|\/)\._[^/]*$|(\.(py[co]|sw[op]|orig|rej|bak|tmp|skill)|~)$/;

/** Writes `<folder>.skill`, unless the skill won't load or the archive would hold a secret. */
export async function packSkill({
  path,
  outputDir,
  agents = skillAgents,
  disable,
  granted,
}: PackOptions): Promise<PackedSkill> {
  const { rules } = selectRules({ disable });
  const skill = readSkill(path, { granted });
  const files = new Map([...skill.files].filter(([file]) => !junk.test(file)));
  const leftOut = [
    ...skill.skipped.map(({ path, reason }) => ({ path, reason })),
    ...[...skill.evals.keys()].map((path) => ({ path, reason: "evals" })),
    ...[...skill.files.keys()].filter((file) => !files.has(file)).map((path) => ({ path, reason: "junk" })),
  ];
  const { checked } = await inspect(folderOf(path));
  const stopsLoading = (finding: CheckFinding) =>
    finding.rule === "template" || finding.agents?.some((agent) => agents.includes(agent));
  const relevant = checked.findings.filter(
    (finding) => stopsLoading(finding) || (rules.has(finding.rule) && files.has(finding.file)),
  );
  const refusals = relevant.filter((finding) => stopsLoading(finding) || finding.rule === "secret");
  const findings = relevant.filter((finding) => !refusals.includes(finding) && finding.severity !== "info");
  const result = { refusals, findings, files: [...files.keys()], leftOut };
  if (refusals.length > 0) return { file: null, ...result, bytes: 0, sha256: null };

  const dir = realpathSync(skill.dir);
  const folder = outputDir ?? (isWithin(dir, process.cwd()) ? dirname(dir) : ".");
  const file = join(outsideSkill(dir, folder), `${skill.folder}.skill`);
  const archive = zipTree(skill.folder, files);
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, archive, {
    mode: [...files.values()].some(({ isPrivate }) => isPrivate) ? 0o600 : 0o666,
  });
  return {
    file,
    ...result,
    bytes: archive.length,
    sha256: createHash("sha256").update(archive).digest("hex"),
  };
}
