import type { CoachEvent, Skill } from "@skills-coach/core";
import { spending } from "@skills-coach/report";
import {
  checkUnchanged,
  cleanupRuns,
  createRun,
  type Run,
  type RunLayout,
  type RunRecord,
} from "@skills-coach/run-manager";
import { stringify } from "yaml";
import { runLayout } from "./locations.js";
import type { CoachOptions } from "./options.js";
import type { Pool } from "./pool.js";
import type { Recorder } from "./recorder.js";
import { changeable } from "./resuming.js";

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

interface Subject extends Pick<RunRecord, "kind" | "members"> {
  skill: (Skill & { dir: string }) | RunRecord["skill"];
  /** What the result depends on, as `inputsOf` gives it. A resumed run must have the same. */
  inputs: Record<string, string>;
  pool: Pool;
  /** A batch has none of its own. */
  recorder?: Recorder;
}

function openRun(
  { inputs, pool, recorder, ...subject }: Subject,
  layout: RunLayout,
  options: CoachOptions,
): Run {
  const { member, onRun, onEvent } = options;
  const { secrets, resumed } = pool;
  if (member) return createRun({ ...subject, layout, secrets, dir: member.dir });
  if (resumed) checkUnchanged(resumed, inputs, changeable);
  pool.checkpoints.start();
  const run = createRun({
    ...subject,
    layout,
    secrets,
    dir: resumed?.dir,
    resume: { checkpoint: pool.id, inputs },
  });
  onRun?.(run.record.id);
  if (resumed)
    onEvent?.({ type: "stage", title: `Resuming ${resumed.id}, after ${spending(pool.budget.spend())}` });
  return run;
}

/** Gives `work` a run folder. A run that it does not end is marked as stopped, and old runs are then cleaned up. */
export async function inRun<T>(
  subject: Subject,
  options: CoachOptions,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const { config, member } = options;
  const { kind, skill, pool, members } = subject;
  const layout: RunLayout =
    kind === "coach" && !member
      ? runLayout(config, members ? undefined : skill.dir)
      : { runsDir: pool.runsDir, linkLatest: false };
  const run = openRun(subject, layout, options);
  subject.recorder?.start(run);
  try {
    // In a flat layout, config.yaml may well be the user's own file.
    run.write(layout.flatDir ? "run_config.yaml" : "config.yaml", stringify(config));
    const result = await work(run);
    if (layout.flatDir || member) return result;
    const keep = config.output.max_runs_to_keep;
    const { removed } = cleanupRuns(layout.runsDir, { keep, spare: run.record.id });
    const message = `Removed ${removed.join(", ")}: output.max_runs_to_keep is ${keep} for each skill.`;
    if (removed.length > 0) options.onEvent?.({ type: "note", message });
    return result;
  } finally {
    if (run.record.status === "running") run.end("stopped", null);
  }
}
