import { mean } from "@skills-coach/core";
import { type Cause, type Evidence, type Miss, type Wording, wordingsOf } from "./evidence.js";
import { aspectsOf } from "./measure/aspects.js";
import type { Outlook } from "./measure/contests.js";
import { chanceAt } from "./measure/posterior.js";

const mostRollouts = 12;
const mostWordings = 9;
const mostUntested = 3;
/** How often one failure is shown, with no other like it coming in. */
const mostShowings = 4;
/** A cause is left alone once a lesson removes this share of its failures. */
const goodEnough = 0.55;
const likely = 0.5;
const possible = 0.35;

/** How a wording has fared, for the reflector to read. */
export function statusOf(outlook: Outlook, wording: Wording): string {
  const { works = 0, spoils = 0 } = outlook.standings.get(wording) ?? {};
  if (spoils > likely && works > likely) return "it spoils tasks that passed without it";
  if (outlook.leaders.includes(wording)) return "in force";
  return works > likely ? "it helped less than another" : "it has not helped";
}

export interface Progress {
  /** The causes that are not worth a reflection for now: a wording is being tested, or they are solved. */
  settled: ReadonlySet<Cause>;
  /** Those that take no new wording at all: one does well, many have been tried, or the skill is not at fault. */
  solved: ReadonlySet<Cause>;
}

export function progressOf(evidence: Evidence, { forecast, standings, leaders }: Outlook): Progress {
  function chanceOn(cause: Cause, library: Wording[]): number {
    const odds = forecast.oddsOf(library);
    const own = forecast.cells.filter(({ aspects }) => aspects.some(({ causes }) => causes.includes(cause)));
    return mean(
      own.map(({ aspects, first }) => {
        const from = (first + aspects.findIndex(({ causes }) => causes.includes(cause))) * forecast.draws;
        return mean(Array.from(odds.subarray(from, from + forecast.draws), chanceAt));
      }),
    );
  }

  function doesWell(wording: Wording): boolean {
    const rest = leaders.filter((other) => other.cause !== wording.cause);
    const failsWith = 1 - chanceOn(wording.cause, [...rest, wording]);
    return failsWith <= (1 - goodEnough) * (1 - chanceOn(wording.cause, rest));
  }

  function stateOf(wording: Wording): "poor" | "untested" | "good" {
    const { works = 1, spoils = 0 } = standings.get(wording) ?? {};
    if (works < possible || spoils > likely) return "poor";
    const tests = forecast.readings.filter(
      ({ aspect, observation }) =>
        aspect.causes.includes(wording.cause) && observation.library.includes(wording),
    );
    if (tests.length < 3) return "untested";
    return doesWell(wording) ? "good" : "poor";
  }

  const settled = new Set<Cause>();
  const solved = new Set<Cause>();
  for (const cause of evidence.causes) {
    const states = wordingsOf(evidence, cause).map(stateOf);
    const untested = states.filter((state) => state === "untested").length;
    if (cause.fault || states.length >= mostWordings || states.includes("good") || untested >= mostUntested)
      solved.add(cause);
    if (solved.has(cause) || untested > 0) settled.add(cause);
  }
  return { settled, solved };
}

/** The failures that are worth a reflection, however seldom they come. Of each task only the latest rollout counts. */
export function openFailures(
  evidence: Evidence,
  outlook: Outlook,
  { settled, showings }: { settled: ReadonlySet<Cause>; showings: ReadonlyMap<Miss, number> },
): Miss[] {
  const { forecast, leaders, standings } = outlook;
  const cells = Map.groupBy(forecast.cells, ({ task }) => task);
  const broad = evidence.wordings.filter(({ cause }) => cause.misses.length === 0);
  // Failures from before a lesson that is meant for all tasks may be gone with it.
  const awaited = broad.filter(
    (wording) => leaders.includes(wording) || (standings.get(wording)?.works ?? 0) > likely,
  );

  function isOpen(miss: Miss): boolean {
    const { observation } = miss;
    const aspects = aspectsOf(cells.get(observation.task) ?? [], miss);
    const times = showings.get(miss) ?? 0;
    if (times >= mostShowings) return false;
    if (!awaited.every(({ cause }) => observation.library.some((held) => held.cause === cause))) return false;
    const isSpoiled = observation.library.some(
      (wording) => (standings.get(wording)?.spoils ?? 0) > likely && !settled.has(wording.cause),
    );
    // Where a check covers several causes, only the reflector can tell which of them struck.
    if (times === 0 && (isSpoiled || aspects[0]?.isPart)) return true;
    return aspects.some(({ causes }) => !causes.some((cause) => settled.has(cause)));
  }

  const byTask = Map.groupBy(evidence.misses.filter(isOpen), ({ observation }) => observation.task);
  const latest = [...byTask.values()].map((misses) =>
    misses.filter(({ observation }) => observation === misses.at(-1)?.observation),
  );
  const timesShown = (misses: Miss[]) => Math.min(...misses.map((miss) => showings.get(miss) ?? 0));
  return latest
    .sort((a, b) => timesShown(a) - timesShown(b))
    .slice(0, mostRollouts)
    .flat();
}
