import { mean, sum } from "@skills-coach/core";
import { type Cause, type Evidence, type Wording, wordingsOf } from "../evidence.js";
import { chanceOf, type Forecast, isTarget, type Odds, type PlacedCell } from "./forecast.js";

/** How one wording would do in the library, against none for its cause. */
export interface Standing {
  wording: Wording | null;
  /** What it is worth in each draw, as a share of the score. */
  worth: number[];
  expected: number;
  /** The chances that it helps as a whole, that it lifts the checks that it is meant for, and that it spoils another. */
  works: number;
  helps: number;
  spoils: number;
}

/** The wordings of one cause, and having none. */
export interface Contest {
  cause: Cause;
  standings: Standing[];
  leader: Standing;
  /** The one that is most likely to turn out better, and what is lost on average by not knowing. */
  challenger: Standing;
  doubt: number;
}

/** What the evidence says at one moment of the search. */
export interface Outlook {
  forecast: Forecast;
  contests: Contest[];
  leaders: Wording[];
  standings: Map<Wording, Standing>;
}

export interface Rules {
  /** The library with one more wording, less those that can't stand beside it. */
  adding(library: readonly Wording[], wording: Wording): Wording[];
  /** What a wording's length costs, as a share of the score. */
  costOf(wording: Wording): number;
}

/** A lesson spoils a check if it takes this much from its chance. It then counts as a loss, whatever it gains elsewhere. */
const leastHarm = 0.3;
/**
 * A lesson is idle if it lifts the checks that it is for by less than `leastLift`. A model's idle lesson may be false,
 * so it is weighed heavily, and stays only if it likely helps. What comes from the author's cases is true, but long.
 */
const ofModel = { leastLift: 0.03, weightOfIdleness: 1 };
const ofCases = { leastLift: 0.08, weightOfIdleness: 0.5 };
/** A rival that may be better by less than this share of the leader's gain is not worth telling from it. */
const closeEnough = 0.25;
const negligible = 1e-4;

/** What a wording does to some of the checks, in each draw: its gain, and the most that it takes from one off its target. */
function effectOn(
  cells: readonly PlacedCell[],
  forecast: Forecast,
  wording: Wording,
  without: Odds,
  odds: Odds,
) {
  const { draws, tasks } = forecast;
  const effect = {
    gain: new Float64Array(draws),
    lift: new Float64Array(draws),
    harm: new Float64Array(draws),
  };
  const { gain, lift, harm } = effect;
  for (const cell of cells) {
    const isMeant = cell.aspects.some((aspect) => isTarget(wording, aspect));
    for (let draw = 0; draw < draws; draw++) {
      const at = cell.first * draws + draw;
      if (cell.aspects.length === 1 && odds[at] === without[at]) continue;
      const change = chanceOf(forecast, odds, cell, draw) - chanceOf(forecast, without, cell, draw);
      // Another lesson may have earned a gain off the target, and crediting it would shield an idle one from its rivals.
      if (!isMeant && change > 0) continue;
      gain[draw] = (gain[draw] ?? 0) + (change * cell.weight) / tasks;
      if (isMeant) lift[draw] = (lift[draw] ?? 0) + change;
      else harm[draw] = Math.max(harm[draw] ?? 0, -change);
    }
  }
  return effect;
}

/** A wording's effect in each draw. Where the author's cases and generated ones disagree, the author's decide. */
function effectsOf(forecast: Forecast, wording: Wording, without: Odds, odds: Odds) {
  const on = (isGenerated: boolean) => {
    const cells = forecast.cells.filter(({ task }) => (task.origin === "generated") === isGenerated);
    return effectOn(cells, forecast, wording, without, odds);
  };
  const authored = on(false);
  const generated = on(true);
  return Array.from(authored.gain, (own, draw) => {
    const other = generated.gain[draw] ?? 0;
    const isOverruled = Math.abs(own) > negligible && own * other < 0;
    const harm = Math.max(authored.harm[draw] ?? 0, isOverruled ? 0 : (generated.harm[draw] ?? 0));
    return {
      gain: isOverruled ? own : own + other,
      works: (authored.lift[draw] ?? 0) + (generated.lift[draw] ?? 0) > 0.02,
      spoils: harm > leastHarm,
    };
  });
}

function standingOf(
  forecast: Forecast,
  wording: Wording,
  rest: Wording[],
  without: Odds,
  rules: Rules,
): Standing {
  const effects = effectsOf(forecast, wording, without, forecast.oddsOf(rules.adding(rest, wording)));
  const cost = rules.costOf(wording);
  const targets = forecast.cells.filter(({ aspects }) => aspects.some((aspect) => isTarget(wording, aspect)));
  const stake = sum(targets.map(({ weight }) => weight)) / forecast.tasks;
  const { leastLift, weightOfIdleness } = wording.source === "cases" ? ofCases : ofModel;
  const least = cost + leastLift * stake;
  const helpful = effects.map(({ gain }) => gain).filter((gain) => gain > least);
  const usualGain = Math.max(least, mean(helpful));
  const worth = effects.map(({ gain, spoils }) => {
    if (spoils) return Math.min(gain - cost, -usualGain);
    return gain > least ? gain - cost : Math.min(gain - cost, -weightOfIdleness * usualGain);
  });
  const chanceThat = (holds: "works" | "spoils") => mean(effects.map((effect) => Number(effect[holds])));
  return {
    wording,
    worth,
    expected: mean(worth),
    helps: helpful.length / effects.length,
    works: chanceThat("works"),
    spoils: chanceThat("spoils"),
  };
}

function hold(forecast: Forecast, cause: Cause, rivals: Wording[], rest: Wording[], rules: Rules): Contest {
  const without = forecast.oddsOf(rest);
  const none = {
    wording: null,
    worth: Array(forecast.draws).fill(0),
    expected: 0,
    helps: 0,
    works: 0,
    spoils: 0,
  };
  const standings: Standing[] = [
    none,
    ...rivals.map((wording) => standingOf(forecast, wording, rest, without, rules)),
  ];
  const leader = standings.reduce((best, standing) => (standing.expected > best.expected ? standing : best));
  const margin = closeEnough * leader.expected;
  const regrets = standings.map(({ worth }) =>
    mean(worth.map((value, draw) => Math.max(0, value - (leader.worth[draw] ?? 0) - margin))),
  );
  const doubt = Math.max(...regrets);
  return { cause, standings, leader, challenger: standings[regrets.indexOf(doubt)] ?? leader, doubt };
}

/** Decides each cause in turn, given the leaders of the others. `start` is the library that led before. */
export function holdContests(
  evidence: Evidence,
  forecast: Forecast,
  start: readonly Wording[],
  rules: Rules,
): Outlook {
  let library = [...start];
  const contests: Contest[] = [];
  for (const cause of evidence.causes) {
    const rivals = wordingsOf(evidence, cause);
    if (rivals.length === 0) continue;
    const rest = library.filter((wording) => wording.cause !== cause);
    const contest = hold(forecast, cause, rivals, rest, rules);
    const { wording } = contest.leader;
    library = wording ? rules.adding(rest, wording) : rest;
    contests.push(contest);
  }
  const standings = contests.flatMap((contest) => contest.standings);
  return {
    forecast,
    contests,
    leaders: library,
    standings: new Map(
      standings.flatMap((standing) => (standing.wording ? [[standing.wording, standing]] : [])),
    ),
  };
}
