import { sum, type Task, unique } from "@skills-coach/core";
import type { Evidence, Wording } from "../evidence.js";
import { type Aspect, aspectsOf, type Cell, type Reading, readAspects } from "./aspects.js";
import { chanceAt, type Prior, samplePosterior, type Term } from "./posterior.js";
import * as priors from "./priors.js";

/** The log odds of each aspect in each draw, aspect by aspect. */
export type Odds = Int16Array;

/** A cell, with the place of its first aspect in `Odds`. */
export type PlacedCell = Cell & { first: number };

/** What the evidence says of any library, as a set of equally likely draws. Their spread is the doubt. */
export interface Forecast {
  draws: number;
  /** How many tasks the cells belong to. */
  tasks: number;
  cells: PlacedCell[];
  readings: Reading[];
  oddsOf(library: readonly Wording[]): Odds;
}

export const isTarget = ({ cause }: Wording, aspect: Aspect) =>
  cause.misses.length === 0 || aspect.causes.includes(cause);

export interface Sampling {
  draws: number;
  random: () => number;
  /** The last draw of each term. The next forecast goes on from there, and so needs little warming up. */
  lastDraw: Map<string, number>;
}

type Named = [name: string, prior: Prior, group?: string];

function baseTerms({ cell, kinds, isPart }: Aspect): Named[] {
  const shared = kinds.filter((kind) => kind !== cell).map((kind): Named => [kind, priors.ofKind, kind]);
  if (isPart) shared.push([`${cell} ${kinds[0]}`, priors.ofWrongBlame]);
  return [["overall", priors.overall], [cell, priors.ofCell], ...shared];
}

function targetTerms({ lesson, revises }: Wording, kind = ""): Named[] {
  const name = `${lesson.id} ${kind}`;
  if (!revises) return [[name, priors.onTarget, kind]];
  return [...targetTerms(revises.wording, kind), [name, priors.ofRevision, kind]];
}

interface Shift {
  from: number;
  values: Int8Array;
}

function shift(odds: Odds, shifts: readonly Shift[], sign: number): void {
  if (sign === 0) return;
  for (const { from, values } of shifts)
    for (let draw = 0; draw < values.length; draw++)
      odds[from + draw] = (odds[from + draw] ?? 0) + sign * (values[draw] ?? 0);
}

/**
 * Fits one model to all rollouts. A check's odds are its own difficulty, which is estimated, plus the effect of each
 * lesson in force. So one rollout tests many lessons, and a task that passed watches all of them for harm.
 */
export function makeForecast(evidence: Evidence, tasks: readonly Task[], sampling: Sampling): Forecast {
  const { draws } = sampling;
  const { cells, readings } = readAspects(evidence, tasks);
  const aspects = cells.flatMap((cell) => cell.aspects);
  const blames = evidence.wordings.flatMap(({ revises }) => revises ?? []);
  const offTarget = priors.offTarget(unique(aspects.flatMap(({ kinds }) => kinds)).length, blames.length > 0);
  /** The causes that no shared check stands for, so that the tasks that they bear on are not known. */
  const untied = new Set(aspects.filter(({ isWhole }) => isWhole).flatMap(({ kinds }) => kinds));

  const isBlamed = (wording: Wording, kind: string) =>
    blames.some(
      (blame) =>
        blame.wording === wording &&
        blame.misses.some((miss) => aspectsOf(cells, miss).some(({ kinds }) => kinds.includes(kind))),
    );

  function lessonTerms(wording: Wording, aspect: Aspect): Named[] {
    const [kind] = aspect.kinds;
    const {
      lesson: { id },
      cause,
    } = wording;
    if (cause.misses.length === 0)
      return [
        [id, priors.onAll],
        [`${id} ${kind}`, priors.withinAll, kind],
      ];
    const broad: Named = [`${id} everywhere`, priors.everywhere];
    if (isTarget(wording, aspect))
      return [broad, ...targetTerms(wording, aspect.kinds.includes(cause.id) ? cause.id : kind)];
    const off = aspect.kinds.map(
      (each): Named => [`${id} off ${each}`, isBlamed(wording, each) ? priors.whenBlamed : offTarget, each],
    );
    const mayApply = aspect.isWhole && kind === aspect.cell && untied.has(cause.id);
    return mayApply ? [broad, ...off, [`${id} unexplained`, priors.onUnexplained]] : [broad, ...off];
  }

  const terms = new Map<string, Term>();
  function termOf([name, prior, group]: Named): Term {
    const term = terms.get(name) ?? { prior, group, results: [], start: sampling.lastDraw.get(name) };
    terms.set(name, term);
    return term;
  }
  // Aspects of one kind have the same terms, and finding them is much of the work.
  const found = new Map(evidence.wordings.map((wording) => [wording, new Map<string, Named[]>()]));
  function termsOf(wording: Wording, aspect: Aspect): Named[] {
    const kind = aspect.kinds.length === 1 ? (aspect.kinds[0] ?? "") : aspect.kinds.join();
    const named = found.get(wording)?.get(kind) ?? lessonTerms(wording, aspect);
    found.get(wording)?.set(kind, named);
    return named;
  }
  const ownTerms = aspects.map((aspect) => baseTerms(aspect).map(termOf));
  for (const [row, { aspect, observation }] of readings.entries()) {
    for (const named of baseTerms(aspect)) termOf(named).results.push(row);
    for (const wording of observation.library)
      for (const named of termsOf(wording, aspect)) termOf(named).results.push(row);
  }
  // A side effect that no rollout could have shown is left out, as it would only add noise to the draws.
  const isSideEffect = (prior: Prior) =>
    prior === offTarget || prior === priors.everywhere || prior === priors.onUnexplained;
  const effectTerms = evidence.wordings.map((wording) =>
    aspects.map((aspect) =>
      termsOf(wording, aspect)
        .filter(([name, prior]) => !isSideEffect(prior) || terms.has(name))
        .map(termOf),
    ),
  );
  const drawn = samplePosterior([...terms.values()], readings, sampling);
  for (const [name, term] of terms) sampling.lastDraw.set(name, drawn.get(term)?.at(-1) ?? 0);

  /** The aspects that some draw of these terms moves, each with those draws. */
  const shiftsOf = (termsByAspect: readonly Term[][]): Shift[] =>
    termsByAspect.flatMap((own, aspect) =>
      own.flatMap((term) => {
        const values = drawn.get(term);
        return values ? { from: aspect * draws, values } : [];
      }),
    );
  const effects = new Map(
    evidence.wordings.map((wording, index) => [wording, shiftsOf(effectTerms[index] ?? [])]),
  );
  // One library mostly differs from the last by a wording or two.
  const latest = { library: [] as readonly Wording[], odds: new Int16Array(aspects.length * draws) };
  shift(latest.odds, shiftsOf(ownTerms), 1);

  let next = 0;
  return {
    draws,
    tasks: tasks.length,
    readings,
    cells: cells.map((cell) => {
      const first = next;
      next += cell.aspects.length;
      return { ...cell, first };
    }),
    oddsOf(library) {
      for (const [wording, shifts] of effects)
        shift(
          latest.odds,
          shifts,
          Number(library.includes(wording)) - Number(latest.library.includes(wording)),
        );
      latest.library = library;
      return latest.odds.slice();
    },
  };
}

/** A check's chance of passing, in one draw. */
export function chanceOf({ draws }: Forecast, odds: Odds, cell: PlacedCell, draw: number): number {
  let chance = 1;
  for (let part = 0; part < cell.aspects.length; part++)
    chance *= chanceAt(odds[(cell.first + part) * draws + draw] ?? 0);
  return chance;
}

export function meanChance(forecast: Forecast, odds: Odds, cell: PlacedCell): number {
  let total = 0;
  for (let draw = 0; draw < forecast.draws; draw++) total += chanceOf(forecast, odds, cell, draw);
  return total / forecast.draws;
}

export function expectedScore(forecast: Forecast, library: readonly Wording[]): number {
  const odds = forecast.oddsOf(library);
  return sum(forecast.cells.map((cell) => cell.weight * meanChance(forecast, odds, cell))) / forecast.tasks;
}
