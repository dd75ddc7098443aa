import { count, type Domain, type Lesson, unique } from "@skills-coach/core";
import { createEvidence, type Evidence, type Miss, missKey } from "./evidence.js";
import { isAnchor } from "./library.js";
import { filesAtFault, type Proposal, propose } from "./propose.js";
import { hasFailed, type Search } from "./search.js";
import { createTrials, type Trials } from "./trial.js";

/** A round that finds nothing costs a reflection and a rollout or two, so a few more are worth it. */
const mostBarrenRounds = 5;
const mostTriesPerFailure = 12;

/** Earlier lessons that are not in the skill already, and still have their place in it. */
function recall({ skill, earlier, settings, nextId, deps }: Search): Lesson[] {
  const lessons: Lesson[] = [];
  for (const lesson of earlier?.lessons ?? []) {
    const { file, replaces, with: text } = lesson.edit;
    const allowed = lesson.domain === "code" ? settings.code && deps.findDamage : settings.markdown;
    const fits = replaces ? isAnchor(skill, file, replaces, lessons) : !skill.body.includes(text);
    if (allowed && fits)
      lessons.push({ ...lesson, id: nextId(), taskIds: [], evidence: "It comes from an earlier run." });
  }
  return lessons;
}

/** A task that passes gets one rollout. The group of one that fails grows until the failure recurs or shows to be noise. */
async function recurs(search: Search, evidence: Evidence, trials: Trials, targets: Miss[]): Promise<boolean> {
  const { groupSize } = search.settings;
  for (let size = 1; size < groupSize; size++) {
    const persistence = evidence.persistence(targets);
    const task = targets[size % targets.length]?.task;
    if (!task || persistence >= 2 || persistence < 0) break;
    trials.note([{ task, rollout: await search.runAgain(search.library, task) }]);
  }
  return evidence.persistence(targets) >= Math.min(2, groupSize);
}

/** Reflects and tests, round after round, while failures are left and lessons keep holding. */
async function learnFromFailures(
  search: Search,
  evidence: Evidence,
  trials: Trials,
  tries: Map<string, number>,
): Promise<void> {
  const triesOf = (miss: Miss) => tries.get(missKey(miss)) ?? 0;
  let codeIsNext = true;
  for (let barren = 0; barren < mostBarrenRounds && !search.deps.shouldStop?.(); ) {
    if (search.library.length >= search.settings.maxLessons - 1) await trials.settle();
    const misses = evidence
      .misses()
      .filter((miss) => triesOf(miss) < mostTriesPerFailure && !trials.covers(miss))
      .sort((a, b) => triesOf(a) - triesOf(b));
    // A fault in a script is better mended there than worked around in prose, so code has the first turn.
    const mayBeCode = filesAtFault(search, misses).size > 0;
    if (misses.length === 0 || !(mayBeCode || search.settings.markdown)) return;
    const domain: Domain = mayBeCode && (codeIsNext || !search.settings.markdown) ? "code" : "markdown";
    codeIsNext = domain !== "code";
    search.deps.onEvent?.({ type: "progress", remaining: misses.length + search.tasks.length });
    for (const miss of misses) tries.set(missKey(miss), triesOf(miss) + 1);

    const worthTrying: Proposal[] = [];
    for (const proposal of await propose(search, domain, misses, evidence.contrast)) {
      if (await recurs(search, evidence, trials, proposal.targets)) worthTrying.push(proposal);
      else search.skip(proposal.lesson.taskIds, "The failure did not recur, so it is noise.");
    }
    barren = (await trials.run(worthTrying)) > 0 ? 0 : barren + 1;
  }
}

/** Returns why the search stopped. */
export async function trainingFree(search: Search): Promise<string> {
  const evidence = createEvidence();
  const trials = createTrials(search, evidence);
  const tries = new Map<string, number>();
  search.targetsOf = trials.targetsOf;
  const recalled = recall(search);
  if (recalled.length > 0 && !(await search.deps.findDamage?.(search.render(recalled)))) {
    await search.measure();
    search.adopt(recalled);
  }
  let before = search.library;
  for (let epoch = 1; epoch <= search.settings.epochs; epoch++) {
    const attempts = await search.measure(epoch > 1 && search.library === before);
    trials.note(attempts);
    const failing = attempts.filter(({ rollout }) => hasFailed(rollout));
    if (failing.length === 0) return "Every training task passes.";
    search.round = epoch;
    const unloaded = unique(failing.filter(({ rollout }) => !rollout.skillLoaded).map(({ task }) => task.id));
    if (unloaded.length > 0)
      search.skip(unloaded, "The agent never loaded the skill, so no lesson in it could help.");

    before = search.library;
    do await learnFromFailures(search, evidence, trials, tries);
    while (await trials.settle());
    const reason = search.deps.shouldStop?.();
    if (reason) return reason;
    if (search.library.length === 0) return `Epoch ${epoch} found no lesson that holds.`;
  }
  return `It ran all ${count(search.settings.epochs, "epoch")}.`;
}
