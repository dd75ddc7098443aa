import { basename, join } from "node:path";
import { type CoachEvent, count, settleAll } from "@skills-coach/core";
import { cellText, type TestSuite, verdictSuite } from "@skills-coach/report";
import type { Run } from "@skills-coach/run-manager";
import type { FoundSkill } from "@skills-coach/skill-files";
import pLimit from "p-limit";
import type { Pool } from "../pool.js";
import { type BatchOptions, type BatchPlan, memberOptions, type Setup } from "./members.js";
import { noOutcome, type Outcome, runMember } from "./run-member.js";

/** Each run that is open holds its skill and its rollouts in memory. */
const mostOpenRuns = 16;
/** After a provider has stopped this many runs in a row, it is taken to be down. */
const mostOutages = 3;

/** A skill's own faults, such as a setup that fails, cause errors too, and must not hold up other skills. */
function blamesProvider({ status, reason }: Outcome, { models }: Setup): boolean {
  if (status !== "stopped" || !models) return false;
  const failures = [`${models.model} at `, `${models.agentModel} at `, `${models.agent} failed: `];
  return failures.some((opening) => reason.includes(opening));
}

/** The outcome of each skill on each setup. `names` are the skills' own. */
export function runMembers(
  options: BatchOptions,
  plan: BatchPlan,
  { names, pool, run }: { names: string[]; pool: Pool; run: Run },
) {
  const { kind, signal, onEvent } = options;
  const { skills, setups } = plan;
  const outages = new Map<Setup, number>();

  async function attempt(
    skill: FoundSkill,
    setup: Setup,
    { title, number }: { title: string; number: number },
  ) {
    signal?.throwIfAborted();
    if ((outages.get(setup) ?? 0) >= mostOutages)
      return noOutcome("stopped", `It was not run: the provider failed the ${mostOutages} runs before it.`);
    const folder = basename(skill.dir).replace(/[^\w.-]/g, "_");
    const name = `${number}-${folder.slice(0, 60)}`;
    function onMemberEvent(event: CoachEvent): void {
      if (event.type === "spend") onEvent?.(event);
      if (event.type === "notice") onEvent?.({ ...event, message: `${title}: ${event.message}` });
    }
    const outcome = await runMember(kind, {
      ...memberOptions(options, plan, skill, setup),
      member: { pool, name, startedAt: run.record.startedAt, dir: join(run.record.dir, name) },
      onEvent: onMemberEvent,
    });
    if (blamesProvider(outcome, setup)) outages.set(setup, (outages.get(setup) ?? 0) + 1);
    else if (outcome.status === "finished") outages.delete(setup);
    return outcome;
  }

  const lanes = pLimit(Math.min(pool.limit.concurrency, mostOpenRuns));
  async function runCell(skill: FoundSkill, row: number, setup: Setup, column: number) {
    const title = `${names[row]}${setups.length > 1 ? `, ${setup.title}` : ""}`;
    const outcome = await lanes(attempt, skill, setup, { title, number: row * setups.length + column + 1 });
    if (outcome.status !== "skipped") onEvent?.({ type: "note", message: `${title}: ${cellText(outcome)}` });
    onEvent?.({ type: "step" });
    const suite: TestSuite = { ...(outcome.suite ?? verdictSuite(title, outcome)), name: title };
    return { ...outcome, suite, setup: setup.title };
  }

  const scope = setups.length > 1 ? ` on ${setups.length} setups` : "";
  onEvent?.({ type: "stage", title: `Running ${count(skills.length, "skill")}${scope}` });
  onEvent?.({ type: "progress", remaining: skills.length * setups.length });
  return settleAll(
    skills.map((skill, row) => settleAll(setups.map((setup, column) => runCell(skill, row, setup, column)))),
  );
}
