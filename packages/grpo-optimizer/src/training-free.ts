import {
  type Attempt,
  CoachError,
  count,
  type Domain,
  isCoachError,
  seededRandom,
  settleAll,
  type Task,
  unique,
} from "@skills-coach/core";
import { conclude } from "./conclude.js";
import { findMisfit } from "./editor/place.js";
import { addCause, type Miss, observe, type Wording } from "./evidence.js";
import { offerConventions } from "./ideas/conventions.js";
import { offerExamples } from "./ideas/examples.js";
import { filesAtFault } from "./ideas/files-at-fault.js";
import { reflect } from "./ideas/reflect.js";
import { libraryRules } from "./library.js";
import { holdContests, type Outlook, type Rules } from "./measure/contests.js";
import { type Experiment, planExperiment } from "./measure/experiment.js";
import { expectedScore, makeForecast, type Sampling } from "./measure/forecast.js";
import { openFailures, progressOf, statusOf } from "./open-failures.js";
import { hasFailed, type Search, scoreOf } from "./search.js";

const rolloutsPerEpoch = 50;
const firstTasks = 10;
const batchSize = 5;
/** How many tasks that have not been run are weighed for the next batch. */
const freshInView = 15;
/** Draws of the forecast, for steering and for the last decision. */
const draws = { steering: 80, deciding: 300 };
/**
 * Reflections in a row that may pass with no new lesson seen to help: once one has helped, before that, and before
 * that where the author's cases have given a lesson.
 */
const patience = { proven: 8, unproven: 5, outdone: 2 };
const sureEnough = 0.85;

interface State {
  search: Search;
  rules: Rules;
  sampling: Omit<Sampling, "draws">;
  budget: number;
  /** Every attempt with no lesson in the skill, loaded or not. */
  baseline: Attempt[];
  leaders: Wording[];
  /** The reflector's wordings that have been seen to help, and the round in which the last one was. */
  haveHelped: Set<Wording>;
  lastFruitful: number;
  showings: Map<Miss, number>;
  lastDomain: Domain;
}

const freshTasks = ({ tasks, evidence }: Search) => tasks.filter((task) => !evidence.groups.has(task));

/** Offers the earlier lessons that are not in the skill already, and still have their place in it. */
async function recall(search: Search): Promise<void> {
  const { skill, earlier, settings, deps, evidence } = search;
  for (const stored of earlier?.lessons ?? []) {
    const lesson = { ...stored, id: search.nextId() };
    const isAllowed = lesson.domain === "code" ? settings.code && deps.findDamage : settings.markdown;
    const isApplied = lesson.edits.every(({ text }) => text !== "" && skill.body.includes(text.trim()));
    // Worked examples are drawn anew, so that some cases are left to test them on.
    const isQuoted = ({ prompt }: Task) => lesson.edits.some(({ text }) => text.includes(prompt.trim()));
    if (!isAllowed || isApplied || search.tasks.some(isQuoted) || findMisfit(skill, [lesson])) continue;
    if (await deps.findDamage?.(search.render([lesson]))) continue;
    evidence.wordings.push({
      lesson,
      cause: addCause(evidence, lesson.failure),
      source: "memory",
      round: 0,
      quotes: [],
    });
  }
}

async function run({ search, baseline }: State, { library, tasks }: Experiment): Promise<void> {
  const { evidence, deps } = search;
  const held = evidence.wordings.filter((wording) => library.includes(wording));
  const lessons = held.map(({ lesson }) => lesson);
  if (held.some((wording) => evidence.observations.every((seen) => !seen.library.includes(wording))))
    deps.onVariant?.({ round: search.round, skill: search.render(lessons) });
  const attempts = await settleAll(
    tasks.map(async (task) => ({ task, rollout: await search.runAgain(lessons, task) })),
  );
  for (const attempt of attempts) observe(evidence, attempt, held);
  if (search.curve.length === 0 && attempts.every(({ rollout }) => rollout.score === null))
    throw new CoachError("outage", `No training task could be scored. ${attempts[0]?.rollout.error ?? ""}`);
  if (held.length > 0) return;
  baseline.push(...attempts);
  if (search.curve.length <= 1)
    search.curve = [{ round: 0, rollouts: search.spent(), score: scoreOf(baseline) }];
}

function assess(state: State, amount = draws.steering): Outlook {
  const { search, rules, sampling } = state;
  const { evidence } = search;
  const tasks = [...evidence.groups.keys(), ...freshTasks(search).slice(0, freshInView)];
  const forecast = makeForecast(evidence, tasks, { ...sampling, draws: amount });
  const outlook = holdContests(evidence, forecast, state.leaders, rules);
  state.leaders = outlook.leaders;
  for (const wording of outlook.leaders) {
    const isSure = (outlook.standings.get(wording)?.helps ?? 0) >= sureEnough;
    if (wording.source !== "reflector" || !isSure || state.haveHelped.has(wording)) continue;
    state.haveHelped.add(wording);
    state.lastFruitful = search.round;
  }
  return outlook;
}

function plot({ search }: State, { forecast, leaders }: Outlook): void {
  const score = expectedScore(forecast, leaders);
  if (search.evidence.wordings.length > 0 && search.spent() > (search.curve.at(-1)?.rollouts ?? 0))
    search.curve.push({ round: search.round, rollouts: search.spent(), score });
}

/** Gets new wordings for the open failures, from the model and from the author's cases. Says whether it tried. */
async function findIdeas(state: State, outlook: Outlook): Promise<boolean> {
  const { search, showings } = state;
  const { evidence, settings } = search;
  const offered = evidence.wordings.length;
  const { settled, solved } = progressOf(evidence, outlook);
  const misses = openFailures(evidence, outlook, { settled, showings });
  const unproven = outlook.leaders.some(({ source }) => source === "cases") ? "outdone" : "unproven";
  const isTired =
    search.round - state.lastFruitful >= patience[state.haveHelped.size > 0 ? "proven" : unproven];
  // A fault in a script is better mended there than worked around in prose, so code has the first turn.
  const mayBeCode = filesAtFault(search, misses).size > 0;
  const reflects = misses.length > 0 && !isTired && (mayBeCode || settings.markdown !== null);
  if (reflects) {
    search.round++;
    state.lastDomain = mayBeCode && (state.lastDomain !== "code" || !settings.markdown) ? "code" : "markdown";
    for (const miss of misses) showings.set(miss, (showings.get(miss) ?? 0) + 1);
    await reflect(search, state.lastDomain, misses, {
      solved,
      statusOf: (wording) => statusOf(outlook, wording),
    });
  }
  if (settings.markdown && misses.length > 0) {
    if (!evidence.wordings.some(({ source }) => source === "cases")) await offerConventions(search);
    await offerExamples(search, isTired);
  }
  return reflects || evidence.wordings.length > offered;
}

/** Asks for harder tasks, for as long as half of the search's budget is left. */
async function findHarderTasks({ search, budget }: State): Promise<boolean> {
  if (search.spent() >= budget / 2) return false;
  const latest = [...search.evidence.groups.values()].flatMap((group) => group.slice(-1));
  const failed = search.evidence.observations.filter(({ rollout }) => hasFailed(rollout));
  // Once failures are known and every task has run, the tasks have done their job.
  if (unique(failed.map(({ task }) => task)).length >= batchSize) return false;
  const tasks: Task[] = (await search.deps.moreTasks?.([...failed, ...latest], batchSize)) ?? [];
  search.tasks.push(...tasks);
  return tasks.length > 0;
}

async function explore(state: State): Promise<string> {
  const { search, rules, budget } = state;
  const { evidence, deps, settings } = search;
  await run(state, { library: [], tasks: search.tasks.slice(0, firstTasks) });
  await recall(search);
  // The search ends only when a closer look at the evidence also finds nothing to do.
  for (let isEnding = false; ;) {
    const amount = isEnding ? draws.deciding : draws.steering;
    const left = budget - search.spent();
    const reason =
      deps.shouldStop?.() ?? (left > 0 ? undefined : `It spent its ${count(budget, "rollout")}.`);
    if (reason) return reason;
    let outlook = assess(state, amount);
    plot(state, outlook);
    const tried = await findIdeas(state, outlook);
    if (tried) outlook = assess(state, amount);
    const experiment = planExperiment({
      ...outlook,
      rules,
      fresh: freshTasks(search).slice(0, freshInView),
      size: Math.min(left, batchSize),
      groupSize: settings.groupSize,
    });
    deps.onEvent?.({
      type: "progress",
      remaining: Math.min(left, freshTasks(search).length + 4 * batchSize),
    });
    if (experiment.tasks.length > 0) await run(state, experiment);
    const isIdle: boolean = experiment.tasks.length === 0 && !tried;
    if (isIdle && (isEnding || evidence.wordings.length === 0) && !(await findHarderTasks(state))) break;
    isEnding = isIdle;
  }
  return evidence.misses.length === 0 && !state.baseline.some(({ rollout }) => hasFailed(rollout))
    ? "Every training task passes."
    : "No further rollout was likely to change the result.";
}

/** Finds the causes of failure, and measures rival lessons for each against having none. Returns why it stopped. */
export async function trainingFree(search: Search): Promise<string> {
  const state: State = {
    search,
    rules: libraryRules(search),
    sampling: { random: seededRandom(1), lastDraw: new Map() },
    budget: search.settings.epochs * Math.max(rolloutsPerEpoch, search.tasks.length),
    baseline: [],
    leaders: [],
    haveHelped: new Set(),
    lastFruitful: 0,
    showings: new Map(),
    lastDomain: "markdown",
  };
  const reason = await explore(state).catch((error) => {
    if (!isCoachError(error, "budget") || search.curve.length === 0) throw error;
    return error.message;
  });
  const unloaded = state.baseline.filter(({ rollout }) => hasFailed(rollout) && !rollout.skillLoaded);
  if (unloaded.length > 0) {
    const taskIds = unique(unloaded.map(({ task }) => task.id));
    search.skip(taskIds, "The agent never loaded the skill, so no lesson in it could help.");
  }
  if (search.evidence.wordings.length === 0) return reason;
  // Each cause is decided given the others, so a second look settles what the first one moved.
  assess(state);
  const outlook = assess(state, draws.deciding);
  plot(state, outlook);
  await conclude(search, outlook);
  return reason;
}
