import { sum } from "@skills-coach/core";

/**
 * The values that an unknown may take, in steps of half a unit of log odds, and the chance of each. With several
 * lists of chances, the data decides which list holds for all the unknowns that share this prior.
 */
export interface Prior {
  values: readonly number[];
  chances: readonly (readonly number[])[];
  /** Unknowns that are many, and seldom matter, are drawn again only every so many sweeps. */
  every?: number;
}

/** An unknown that is added to the log odds of some of the results. */
export interface Term {
  prior: Prior;
  results: number[];
  /** Terms of one group may explain the same results. */
  group?: string;
  /** Where an earlier chain left it. */
  start?: number;
}

export interface Result {
  passes: number;
  fails: number;
  /** Set where a check with several parts failed, and it is not known which of them did. */
  suspicion?: Suspicion;
}

interface Suspicion {
  /** The same object for all parts of one failure. `unexplained` is the chance that something else struck too. */
  failure: { unexplained: number };
  /** How many times likelier it is that this part failed, by what the reflector said. */
  ratio: number;
}

/** No check is certain to pass or to fail: agents lapse, and judges err. */
const slip = 0.015;
const middle = 512;
const chances = Float64Array.from(
  { length: 2 * middle },
  (_, step) => slip + (1 - 2 * slip) / (1 + Math.exp((middle - step) / 2)),
);
const logPass = chances.map(Math.log);
const logFail = chances.map((chance) => Math.log(1 - chance));

/** The chance of a pass, given the sum of a result's terms. */
export const chanceAt = (total: number): number => chances[middle + total] ?? Number(total > 0);

/** Picks one of the first `length` entries, whose logarithms of weight it overwrites. */
function pick(logs: Float64Array, length: number, random: () => number): number {
  let most = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < length; index++) most = Math.max(most, logs[index] ?? 0);
  let total = 0;
  for (let index = 0; index < length; index++) {
    total += Math.exp((logs[index] ?? 0) - most);
    logs[index] = total;
  }
  const point = random() * total;
  let index = 0;
  while (index < length - 1 && (logs[index] ?? 0) < point) index++;
  return index;
}

const warmUp = 12;

interface Family {
  every: number;
  values: readonly number[];
  /** The logarithms of the prior's lists of chances, and the list that holds for now. */
  lists: Float64Array[];
  list: Float64Array;
  members: Unknown[];
}

interface Unknown {
  term: Term;
  family: Family;
  rows: Int32Array;
  index: number;
  drawn: Int8Array;
}

function familyOf(prior: Prior, terms: readonly Term[], draws: number): Family {
  const { every = 1, values } = prior;
  const lists = prior.chances.map((list) =>
    Float64Array.from(list, (chance) => Math.log(chance / sum(list))),
  );
  const family: Family = { every, values, lists, list: new Float64Array(), members: [] };
  family.members = terms.map((term) => ({
    term,
    family,
    rows: Int32Array.from(term.results),
    index: values.indexOf(0),
    drawn: new Int8Array(draws),
  }));
  return family;
}

const valueNow = ({ family, index }: Unknown) => family.values[index] ?? 0;

const priorGain = ({ family: { list }, index }: Unknown, next: number) =>
  (list[next] ?? 0) - (list[index] ?? 0);

/** A Markov chain over the values of the unknowns. */
function createChain(results: readonly Result[], random: () => number) {
  const passes = Float64Array.from(results, (result) => result.passes);
  const fails = Float64Array.from(results, (result) => result.fails);
  const totals = new Int32Array(results.length).fill(middle);
  const logs = new Float64Array(32);

  /** The logarithm of how likely the results are, with the unknown at another of its values. */
  function fit(unknown: Unknown, index: number): number {
    const { rows, family } = unknown;
    const change = (family.values[index] ?? 0) - valueNow(unknown);
    let log = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] ?? 0;
      const step = (totals[row] ?? 0) + change;
      log += (passes[row] ?? 0) * (logPass[step] ?? 0) + (fails[row] ?? 0) * (logFail[step] ?? 0);
    }
    return log;
  }

  function move(unknown: Unknown, index: number): void {
    if (index === unknown.index) return;
    const change = (unknown.family.values[index] ?? 0) - valueNow(unknown);
    for (const row of unknown.rows) totals[row] = (totals[row] ?? 0) + change;
    unknown.index = index;
  }

  const suspects = Map.groupBy(
    results.flatMap(({ suspicion }, row) => (suspicion ? { ...suspicion, row } : [])),
    ({ failure }) => failure,
  );

  const anyOf = (length: number) => Math.floor(random() * length);
  return {
    move,

    redraw(family: Family, isFirst: boolean): void {
      const { values, lists, members } = family;
      const uses = new Int32Array(values.length);
      for (const { index, rows, term } of members)
        if (rows.length > 0 && !(isFirst && term.start === undefined)) uses[index] = (uses[index] ?? 0) + 1;
      for (const [at, list] of lists.entries())
        logs[at] = list.reduce((total, log, index) => total + log * (uses[index] ?? 0), 0);
      family.list = lists[pick(logs, lists.length, random)] ?? family.list;
      for (const member of members) {
        for (let index = 0; index < values.length; index++)
          logs[index] = (family.list[index] ?? 0) + fit(member, index);
        move(member, pick(logs, values.length, random));
      }
    },

    /** Draws which parts of each failed check were at fault, given that at least one thing was. */
    blame(): void {
      for (const [{ unexplained }, parts] of suspects) {
        const sound = parts.map(({ row, ratio }) => {
          const chance = chances[totals[row] ?? 0] ?? 0;
          return chance / (chance + ratio * (1 - chance));
        });
        let allSound = sound.reduce((all, chance) => all * chance, 1 - unexplained);
        for (const [at, { row }] of parts.entries()) {
          const chance = sound[at] ?? 1;
          const hasFailed = random() < (1 - chance) / (1 - allSound);
          allSound = hasFailed ? 0 : allSound / chance;
          fails[row] = Number(hasFailed);
          passes[row] = Number(!hasFailed);
        }
      }
    },

    /** Tries to pass a part of one unknown to another. One at a time, the chain would stay with the first that fits. */
    trade(group: readonly Unknown[]): void {
      const giver = group[anyOf(group.length)];
      const taker = group[anyOf(group.length)];
      if (!giver || !taker || giver === taker) return;
      const given = anyOf(giver.family.values.length);
      const taken = taker.family.values.indexOf(
        valueNow(taker) + valueNow(giver) - (giver.family.values[given] ?? 0),
      );
      const before = giver.index;
      if (taken === -1 || given === before) return;
      // The prior alone turns most trades down, and is quicker to ask.
      if (Math.log(random()) >= priorGain(giver, given) + priorGain(taker, taken)) return;
      let gain = fit(giver, given) - fit(giver, before);
      move(giver, given);
      gain += fit(taker, taken) - fit(taker, taker.index);
      if (Math.log(random()) < gain) move(taker, taken);
      else move(giver, before);
    },
  };
}

const tradesPerTerm = 3;

/** Draws likely values of all the terms of a logistic model together. Gives each term's draws, unless all are 0. */
export function samplePosterior(
  terms: readonly Term[],
  results: readonly Result[],
  { draws, random }: { draws: number; random: () => number },
): Map<Term, Int8Array> {
  const chain = createChain(results, random);
  const families = [...Map.groupBy(terms, ({ prior }) => prior)].map(([prior, own]) =>
    familyOf(prior, own, draws),
  );
  const unknowns = families.flatMap(({ members }) => members);
  const traders = unknowns.filter(({ term, rows }) => term.group !== undefined && rows.length > 0);
  const groups = [...Map.groupBy(traders, ({ term }) => term.group).values()].filter(
    ({ length }) => length > 1,
  );

  for (const unknown of unknowns) {
    const index = unknown.family.values.indexOf(unknown.term.start ?? 0);
    if (index !== -1) chain.move(unknown, index);
  }
  for (let sweep = -warmUp; sweep < draws; sweep++) {
    chain.blame();
    for (const family of families) if (sweep % family.every === 0) chain.redraw(family, sweep === -warmUp);
    for (const group of sweep % 2 === 0 ? groups : [])
      for (let left = tradesPerTerm * group.length; left > 0; left--) chain.trade(group);
    if (sweep >= 0) for (const unknown of unknowns) unknown.drawn[sweep] = valueNow(unknown);
  }
  return new Map(unknowns.filter(({ drawn }) => drawn.some(Boolean)).map(({ term, drawn }) => [term, drawn]));
}
