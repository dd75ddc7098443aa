import type { CoachEvent, Skill } from "@skills-coach/core";
import { cleanupRuns, createRun, type Run, type RunRecord } from "@skills-coach/run-manager";
import { stringify } from "yaml";
import { runLayout } from "./locations.js";
import type { CoachOptions } from "./options.js";
import type { Session } from "./session.js";

/** The same options, with each notice also kept for the report. */
export function keepingNotices<Options extends CoachOptions>(
  given: Options,
): { options: Options; notices: string[] } {
  const notices: string[] = [];
  function onEvent(event: CoachEvent): void {
    if (event.type === "notice") notices.push(event.message);
    given.onEvent?.(event);
  }
  return { options: { ...given, onEvent }, notices };
}

/** Gives `work` a run folder. A run that it does not end is marked as stopped, and old runs are then cleaned up. */
export async function inRun<T>(
  { skill, kind, session }: { skill: Skill & { dir: string }; kind: RunRecord["kind"]; session: Session },
  { config }: CoachOptions,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const layout =
    kind === "coach" ? runLayout(config, skill.dir) : { runsDir: session.runsDir, linkLatest: false };
  const run = createRun({ skill, kind, layout, secrets: session.environment.secrets });
  session.keepJournal(run);
  try {
    // In a flat layout, config.yaml may well be the user's own file.
    run.write(layout.flatDir ? "run_config.yaml" : "config.yaml", stringify(config));
    const result = await work(run);
    if (!layout.flatDir) cleanupRuns(layout.runsDir, { keep: config.output.max_runs_to_keep });
    return result;
  } finally {
    if (run.record.status === "running") run.end("stopped", null);
  }
}
