import {
  CoachError,
  clip,
  type GenerateRun,
  type Idea,
  isCoachError,
  oneLine,
  type Proposal,
  totalTokens,
} from "@skills-coach/core";
import { generationSummary } from "@skills-coach/report/auto";
import { updateBacklog } from "../files/backlog.js";
import { inTurn } from "../files/lock.js";
import { type GenerationState, generationState } from "../files/state.js";
import { addToSummary, places } from "../files/store.js";
import { canDeliver, deliver, withdraw } from "../git/delivery.js";
import { inLoop, type Workplace } from "../loop.js";
import type { AutoOptions } from "../options.js";
import { scrubber } from "../secrets.js";
import { listSkills, type RepoSkill, topicsOf } from "../skills.js";
import { type Attempt, buildSkill } from "./build.js";
import { failureFields, interruptionFields, pickIdea } from "./ideas.js";

const nothing = { skill: null, score: null, branch: null, url: null };

/** `auto mine` writes the same file. */
function updateState({ repository }: Workplace, change: (state: GenerationState) => void): Promise<void> {
  return inTurn(repository, "backlog", () => generationState.update(repository, change));
}

function setFields({ repository }: Workplace, { id }: Idea, fields: Record<string, unknown>): Promise<void> {
  return updateBacklog(repository, (backlog) => backlog.set(id, fields));
}

/** Takes an idea as far as a pull request. A skill that an earlier run made is not made again. */
async function realize(idea: Idea, skills: RepoSkill[], workplace: Workplace): Promise<Attempt & Proposal> {
  const { repository, models, budget } = workplace;
  const saved = generationState.read(repository).undelivered[idea.id];
  let change = saved && (await canDeliver(workplace, saved)) ? saved : undefined;
  if (!change && !models)
    throw new CoachError("input", `Designing a skill for ${idea.id} needs a model. Name one with --model.`);
  const model = !change && models ? await workplace.connect(models) : null;

  await setFields(workplace, idea, { status: "in_progress", attempted_at: new Date().toISOString() });
  const attempt: Attempt & Proposal = { ...nothing, outcome: "design_failed", reason: "" };
  try {
    if (model) change = await buildSkill({ idea, model, skills, attempt }, workplace);
    if (!change) return attempt;
    const made = change;
    Object.assign(attempt, {
      outcome: "pr_failed",
      skill: made.skill,
      score: made.score,
      branch: made.branch,
    });
    await updateState(workplace, ({ undelivered }) => Object.assign(undelivered, { [idea.id]: made }));
    return {
      ...attempt,
      url: await deliver(workplace, made),
      outcome: "completed",
      reason: `${made.title}.`,
    };
  } catch (error) {
    if (!isCoachError(error)) throw error;
    if (attempt.outcome === "pr_failed") return { ...attempt, reason: error.message };
    if (isCoachError(error, "input", "budget"))
      return { ...attempt, outcome: "design_failed", reason: error.message };
    // A provider that is down, or a machine with no sandbox, says nothing about the idea.
    const spent = totalTokens(budget.spend().usage) > 0;
    await setFields(workplace, idea, spent ? interruptionFields(idea) : { status: idea.status });
    throw error;
  }
}

/** Writes the outcome to the backlog, the state and the summary, and gives the summary's path. */
async function record(idea: Idea, result: Attempt & Proposal, workplace: Workplace): Promise<string> {
  const { repository } = workplace;
  const { outcome, reason, skill, score, url } = result;
  const fields = failureFields(idea, outcome);
  const willRetry = outcome === "pr_failed" && idea.retry_count === 0;
  const abandoned =
    outcome === "pr_failed" && !willRetry && generationState.read(repository).undelivered[idea.id];
  if (abandoned) await withdraw(workplace, abandoned);
  await setFields(workplace, idea, {
    ...fields,
    pr_url: url ?? undefined,
    reason: outcome === "completed" ? undefined : reason,
  });
  await updateState(workplace, (state) => {
    const timestamp = new Date().toISOString();
    if (!willRetry) delete state.undelivered[idea.id];
    state.last_run = timestamp;
    const about = { mode: "daily", idea: idea.title, idea_id: idea.id, skill, score };
    state.history.push({ ...about, pr_url: url, outcome, dry_run: false, timestamp });
  });
  return addToSummary(repository, places.generationLog, "daily", generationSummary({ ...result, idea }));
}

/** Turns the best waiting idea into a skill, and opens a pull request if an agent does better with it. */
export function generateSkill(options: AutoOptions): Promise<GenerateRun> {
  const idle = {
    ...nothing,
    idea: null,
    outcome: "idle" as const,
    reason: "No idea is waiting.",
    recovered: [],
  };
  return inLoop<GenerateRun>({ loop: "generate", idle }, options, async (workplace) => {
    const skills = listSkills(workplace);
    const { idea: picked, recovered } = await pickIdea(workplace, topicsOf(workplace, skills));
    if (!picked) return { ...idle, recovered };
    const scrub = scrubber(options);
    const idea = { ...picked, title: scrub(picked.title) };
    const about = { idea: { id: idea.id, title: idea.title, scores: idea.scores }, recovered };
    if (options.dryRun) {
      const designer = workplace.models?.model ?? "The model that you name with --model";
      const reason = `${designer} would design it and write its evals. If it passes its review and helps an agent, it would be sent.`;
      return { ...nothing, ...about, outcome: "planned", reason };
    }
    options.onEvent?.({ type: "stage", title: `Working on ${idea.id}` });
    const attempt = await realize(idea, skills, workplace);
    const result = { ...attempt, reason: clip(oneLine(scrub(attempt.reason)), 1000) };
    return { ...result, ...about, summaryFile: await record(idea, result, workplace) };
  });
}
