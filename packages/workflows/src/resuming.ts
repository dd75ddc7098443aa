import { basename, dirname, resolve } from "node:path";
import { digest, findResumable, type Resumable, type RunRecord } from "@skills-coach/run-manager";
import { hashTree } from "@skills-coach/skill-files";
import type { Config } from "./config/schema.js";
import { runsDirectory } from "./locations.js";
import type { CoachOptions } from "./options.js";

/** Caps, pace, addresses and what is saved. They may change between the parts of a run, as no score depends on them. */
export const changeable =
  /^(base_url|(budget|output|paths|comparison|check|auto)\..*|execution\.(concurrency|parallel_execution|timeout_per_request|max_retries|cache.*)|training_free_grpo\.max_experiences)$/;

function settingsOf(section: object, prefix = ""): [string, unknown][] {
  return Object.entries(section).flatMap(([name, value]): [string, unknown][] =>
    value?.constructor === Object ? settingsOf(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

/** A short digest of each setting and of each named input, which may hold file trees. */
export function inputsOf(config: Config, named: Record<string, unknown>): Record<string, string> {
  const settings = settingsOf(config).filter(([key]) => !changeable.test(key));
  const withHashes = (value: unknown) =>
    JSON.stringify(value, (_, item) => (item instanceof Map ? hashTree(item) : item));
  return Object.fromEntries(
    [...Object.entries(named), ...settings]
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, digest(withHashes(value)).slice(0, 16)]),
  );
}

/** The folder that a run is known by. A skill may also be named by its SKILL.md. */
export const folderOf = (path: string) => resolve(/^skill\.md$/i.test(basename(path)) ? dirname(path) : path);

/** The run that the options ask to go on with, if they do. */
export function runToResume(
  kind: RunRecord["kind"],
  { resume, path, config }: CoachOptions,
): Resumable | undefined {
  if (!resume) return undefined;
  const dir = folderOf(path);
  const { use_versioned_runs: isVersioned } = config.output;
  const flatDir = kind === "coach" && !isVersioned ? resolve(config.paths.output_dir) : undefined;
  return findResumable(
    { runsDir: runsDirectory(config, dir), flatDir },
    { kind, dir, reference: resume === true ? undefined : resume },
  );
}
