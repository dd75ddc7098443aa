import { count, isCoachError, type ModeSummary, type Task, type TriggerCase } from "@skills-coach/core";
import {
  compareModes,
  draftTriggers,
  type Mode,
  preflight,
  type preflightChecks,
  scaffoldFiles,
  writeMode,
  writeScaffold,
} from "@skills-coach/eval-scaffold";
import { comparisonMarkdown, modeMarkdown } from "@skills-coach/report";
import { readSkill } from "@skills-coach/skill-files";
import { checkOne, selectRules } from "@skills-coach/skill-reviewer";
import type { CoachOptions } from "./options.js";
import { prepare } from "./prepare.js";
import { openSampler } from "./sample-tasks.js";
import { inSession } from "./session.js";

const draftedCases = 10;

/** Creates what is missing of evals/. With a model the files hold validated drafts instead of placeholders. */
export async function init(options: CoachOptions) {
  const { signal, onEvent } = options;
  const preparation = { ...(await prepare(options)), authored: [] };
  const { skill, models } = preparation;
  const lacks = (path: string) => ![...skill.evals.keys()].some((other) => other.toLowerCase() === path);
  const [needsCases, needsTriggers] = scaffoldFiles.map(lacks);
  const drafts: { tasks: Task[]; triggers: TriggerCase[] } = { tasks: [], triggers: [] };
  if (models && (needsCases || needsTriggers)) {
    await inSession(preparation, options, async (session) => {
      onEvent?.({ type: "stage", title: "Drafting cases and trigger cases" });
      if (needsCases)
        drafts.tasks = await (await openSampler(skill, preparation, session, options)).draw(
          "test",
          draftedCases,
        );
      if (needsTriggers && session.model)
        drafts.triggers = await draftTriggers(skill, { model: session.model, signal });
    }).catch((error) => {
      // Cases that were paid for are worth writing even if the rest failed.
      if (drafts.tasks.length === 0 || !isCoachError(error)) throw error;
      onEvent?.({
        type: "notice",
        message: `${count(drafts.tasks.length, "case")} were drafted, but no trigger cases: ${error.message}`,
      });
    });
  }
  return {
    ...writeScaffold(skill, drafts),
    dir: skill.dir,
    cases: drafts.tasks.length,
    triggers: drafts.triggers.length,
  };
}

const defaultGroup = "default";

/** Checks the evals statically. With a mode or a run group, the result is also saved under evals/runs. */
export function runPreflight(options: {
  path: string;
  checks?: (typeof preflightChecks)[number][];
  mode?: Mode;
  runGroup?: string;
}) {
  const { mode, runGroup } = options;
  const skill = readSkill(options.path);
  const input = { path: options.path, skill, capabilities: { scripts: [], commands: [] } };
  const isVague = checkOne(input, selectRules({ only: ["description-vague"] })).findings.length > 0;
  const checks = preflight(skill, options.checks, { isVague });
  const summary: ModeSummary = {
    kind: "static",
    mode: mode ?? "with-skill",
    passed: checks.every(({ passed }) => passed),
    checks,
  };
  const place = { skillDir: skill.dir, group: runGroup ?? defaultGroup };
  const savedTo =
    mode || runGroup ? writeMode(place, summary, modeMarkdown(summary), { skill: skill.name }) : null;
  return { ...summary, savedTo };
}

export function compareRunGroup({ path, runGroup = defaultGroup }: { path: string; runGroup?: string }) {
  return compareModes({ skillDir: readSkill(path).dir, group: runGroup }, comparisonMarkdown);
}
