import { count, percent, unique } from "@skills-coach/core";
import { type Wording, wordingsOf } from "./evidence.js";
import { withMoreExamples } from "./ideas/examples.js";
import type { Outlook } from "./measure/contests.js";
import { isTarget } from "./measure/forecast.js";
import type { Search } from "./search.js";

/** What was counted on the checks that a wording is for, with it and with none for its cause. */
function tally({ forecast }: Outlook, wording: Wording): string {
  const own = forecast.readings.filter(({ aspect }) => isTarget(wording, aspect));
  const times = (holds: (library: readonly Wording[]) => boolean) => {
    const counted = own.filter(({ observation }) => holds(observation.library));
    return { passes: counted.filter(({ fails }) => fails === 0).length, all: counted.length };
  };
  const present = times((library) => library.includes(wording));
  const absent = times((library) => library.every(({ cause }) => cause !== wording.cause));
  if (present.all === 0) return "It was not tested before the search ended.";
  const first = wording.cause.misses.filter(
    ({ observation }) => !own.some((reading) => reading.observation === observation),
  );
  const without = `${absent.passes} of ${absent.all + first.length}`;
  const where =
    wording.quotes.length > 0 ? "On cases that it does not quote, checks" : "The checks that it is for";
  return `${where} passed ${present.passes} of ${count(present.all, "time")} with it, and ${without} without.`;
}

/** Takes out the least useful leaders for as long as the skill is damaged by them together. */
async function withoutDamage(search: Search, ranked: Wording[]): Promise<Wording[]> {
  const isDamaged =
    ranked.length > 1 && (await search.deps.findDamage?.(search.render(ranked.map(({ lesson }) => lesson))));
  return isDamaged ? withoutDamage(search, ranked.slice(0, -1)) : ranked;
}

async function addExamples(search: Search, examples: Wording, kept: readonly Wording[]): Promise<void> {
  const larger = withMoreExamples(search, examples);
  const library = kept.map((wording) => (wording === examples ? larger : wording.lesson));
  if (!(await search.deps.findDamage?.(search.render(library)))) examples.lesson = larger;
}

/** Adopts the leaders that have been tested, and logs how every wording fared. */
export async function conclude(search: Search, outlook: Outlook): Promise<void> {
  const { evidence } = search;
  const { standings } = outlook;
  const isTested = (wording: Wording) =>
    evidence.observations.some(({ library }) => library.includes(wording));
  const ranked = outlook.leaders
    .filter(isTested)
    .sort((a, b) => (standings.get(b)?.expected ?? 0) - (standings.get(a)?.expected ?? 0));
  const kept = await withoutDamage(search, ranked);

  for (const wording of evidence.wordings) {
    const { lesson, cause, round } = wording;
    const { helps = 0, spoils = 0 } = standings.get(wording) ?? {};
    const rival = kept.find((other) => other.cause === cause);
    let outcome = `The chance that it helps is about ${percent(Math.min(0.99, helps))}.`;
    if (rival && rival !== wording) outcome = `${rival.lesson.id} took its place.`;
    else if (!rival && spoils > 0.5) outcome = "It does harm to tasks that passed without it.";
    else if (!rival && ranked.includes(wording)) outcome = "Beside the other lessons, it damages the skill.";
    lesson.evidence = `${tally(outlook, wording)} ${outcome}`;
    lesson.taskIds = unique(cause.misses.map(({ observation }) => observation.task.id));
    if (rival === wording && wording.quotes.length > 0) await addExamples(search, wording, kept);
    const action = wordingsOf(evidence, cause)[0] === wording ? "add" : "modify";
    search.log(action, wording.lesson, rival === wording, wording.lesson.evidence, round);
  }
  search.adopt(evidence.wordings.filter((wording) => kept.includes(wording)).map(({ lesson }) => lesson));
}
