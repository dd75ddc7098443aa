import { type Attempt, clip, count, type Lesson, oneLine, settleAll, type Task } from "@skills-coach/core";
import { findMisfit, referencePath } from "./editor/place.js";
import { improvedTasks, meanScore, type Search } from "./search.js";
import { shortenPrompt } from "./shorten-prompt.js";

/** The tasks that score lower with the cuts, and lower again on a second trial. */
async function hurtBy(
  search: Search,
  library: Lesson[],
  start: Attempt[],
  tasks: readonly Task[],
): Promise<Task[]> {
  const attempts = await settleAll(
    tasks.map(async (task) => ({ task, rollout: await search.run(library, task, 0) })),
  );
  const lower = improvedTasks(attempts, start);
  const again = await settleAll(
    lower.map((task) => settleAll([search.run(library, task, 1), search.run([], task, 1)])),
  );
  return lower.filter(
    (_, index) => meanScore(again[index]?.slice(0, 1) ?? []) < meanScore(again[index]?.slice(1) ?? []),
  );
}

/** Tries cuts together. On a loss it halves them, and reruns only the tasks that were hurt. */
async function admit(
  search: Search,
  cuts: Lesson[],
  start: Attempt[],
  tasks: readonly Task[],
): Promise<void> {
  const [first, second] = cuts;
  if (!first || search.deps.shouldStop?.()) return;
  const library = [...search.library, ...cuts];
  search.deps.onVariant?.({ round: search.round, skill: search.render(library) });
  const hurt = await hurtBy(search, library, start, tasks);
  if (hurt.length === 0) {
    for (const cut of cuts) {
      cut.evidence = "No training task got worse without it.";
      search.log("cut", cut, true, cut.evidence);
    }
    search.adopt(library);
  } else if (!second)
    search.log("cut", first, false, `Without it, ${hurt.map(({ id }) => id).join(", ")} got worse.`);
  else {
    const half = Math.ceil(cuts.length / 2);
    for (const part of [cuts.slice(0, half), cuts.slice(half)]) await admit(search, part, start, hurt);
  }
}

async function proposeCuts(search: Search, tried: string[]): Promise<Lesson[]> {
  const { skill } = search;
  const cuts: Lesson[] = [];
  for (const { passage, replacement, move } of (await search.ask(shortenPrompt(skill, tried)))?.cuts ?? []) {
    const others = [...search.library, ...cuts];
    const opening = clip(oneLine(passage), 100);
    const reference = move
      ? { path: referencePath(skill, replacement || passage, others), content: passage }
      : undefined;
    const text = reference ? `${oneLine(replacement)} Read \`${reference.path}\`.`.trim() : replacement;
    if (tried.includes(opening) || text.length >= passage.length) continue;
    const action = reference ? `moved to ${reference.path}` : `${text ? "condensed" : "deleted"}`;
    const cut: Lesson = {
      id: search.nextId(),
      domain: "markdown",
      text: `"${opening}" is ${action}`,
      edits: [{ file: skill.entry, action: "replace", passage, text }],
      reference,
      failure: "",
      taskIds: [],
      evidence: "",
    };
    if (findMisfit(skill, [...others, cut])) continue;
    tried.push(opening);
    const damage = await search.deps.findDamage?.(search.render([...others, cut]));
    if (damage) search.log("cut", cut, false, damage);
    else cuts.push(cut);
  }
  return cuts;
}

/** Cuts what the training tasks do not miss. Returns why it stopped. */
export async function shorten(search: Search): Promise<string> {
  const start = await search.measure();
  const tried: string[] = [];
  for (search.round = 1; search.round <= search.settings.epochs; search.round++) {
    const before = search.library;
    await admit(search, await proposeCuts(search, tried), start, search.tasks);
    const reason = search.deps.shouldStop?.();
    if (reason) return reason;
    if (search.library === before) return `Round ${search.round} found nothing more to cut.`;
    await search.measure();
  }
  return `It ran all ${count(search.settings.epochs, "round")}.`;
}
