import { type Attempt, type CheckResult, count, type Lesson, settleAll, type Task } from "@skills-coach/core";
import { creditOf, type Evidence, type Miss, missKey } from "./evidence.js";
import { type Proposal, withProposals } from "./propose.js";
import type { Search } from "./search.js";

/**
 * How a rollout moves the odds that a lesson works. A check passes about nine times in ten with a lesson that
 * works, and about three in ten by luck. So two passes keep a lesson, and a failure at the start drops it.
 */
const factors = { passed: 3, improved: 1.5, partial: 0.6, failed: 1 / 7 };
const odds = { keep: 8, drop: 0.2, most: 200 };
/** A new lesson gets two looks. One that is then in doubt stays on probation, and gets more if no other rollout decides. */
const looks = { first: 2, onProbation: 4 };

function factorOf(result: CheckResult | undefined, target: Miss, sharing: number): number {
  if (result?.passed) return factors.passed;
  // When several lessons name one check that can only pass or fail, any of them may be why it still fails.
  if (result?.credit === undefined) return factors.failed ** (1 / sharing);
  if (result.credit === 0) return factors.failed;
  return result.credit > creditOf(target.result) ? factors.improved : factors.partial;
}

interface Standing {
  proposal: Proposal;
  odds: number;
  passes: number;
  seen: Miss[];
}

export type Trials = ReturnType<typeof createTrials>;

/** Tests lessons on the failures that they name. All the lessons of a round share their rollouts. */
export function createTrials(search: Search, evidence: Evidence) {
  const standings = new Map<Lesson, Standing>();

  function observe(attempt: Attempt, live: Standing[]): void {
    if (!evidence.add(attempt)) return;
    for (const standing of live) {
      for (const target of standing.proposal.targets.filter(({ task }) => task === attempt.task)) {
        const result = attempt.rollout.results[target.index];
        const sharing = live.filter(({ proposal }) =>
          proposal.targets.some((other) => missKey(other) === missKey(target)),
        ).length;
        standing.odds = Math.min(odds.most, standing.odds * factorOf(result, target, sharing));
        standing.passes += Number(result?.passed ?? false);
        standing.seen.push(target);
        standing.proposal.lesson.evidence = `The checks that it names failed without it, and passed ${tally(standing)} with it.`;
      }
    }
  }

  /** The fewest tasks that give each lesson one more look, on failures that it has not been tried on if possible. */
  function cover(open: Standing[]): Task[] {
    const tasks: Task[] = [];
    let left = open;
    while (left.length > 0) {
      const worth = (task: Task) =>
        left.reduce((total, { proposal, seen }) => {
          const target = proposal.targets.find((miss) => miss.task === task);
          const rivals = left.filter((other) =>
            other.proposal.targets.some((miss) => target && missKey(miss) === missKey(target)),
          ).length;
          return total + (target ? (seen.includes(target) ? 0.7 : 1) / rivals ** 2 : 0);
        }, 0);
      const best = left
        .flatMap(({ proposal }) => proposal.targets.map(({ task }) => task))
        .reduce((a, b) => (worth(b) > worth(a) ? b : a));
      tasks.push(best);
      left = left.filter(({ proposal }) => !proposal.targets.some(({ task }) => task === best));
    }
    return tasks;
  }

  const lookAt = (open: Standing[], library: Lesson[]) =>
    settleAll(cover(open).map(async (task) => ({ task, rollout: await search.runAgain(library, task) })));
  const inForce = () => search.library.flatMap((lesson) => standings.get(lesson) ?? []);
  const tally = ({ passes, seen }: Standing) => `${passes} of ${count(seen.length, "time")}`;

  /** A lesson that was kept goes on being judged, at no cost, by the rollouts that are run anyway. */
  function dropDisproven(least = odds.drop): void {
    for (const standing of inForce().filter((item) => item.odds < least)) {
      const { lesson } = standing.proposal;
      search.log(
        "delete",
        lesson,
        true,
        `The failure came back: the checks that it names passed only ${tally(standing)}.`,
      );
      search.adopt(search.library.filter((other) => other !== lesson));
    }
  }

  return {
    targetsOf: (lesson: Lesson) => standings.get(lesson)?.proposal.targets ?? [],

    /** Whether a lesson in force has dealt with a failure: the failure is from before it, or too rare to doubt it. */
    covers: (miss: Miss) =>
      inForce().some((standing) =>
        standing.proposal.targets.some(
          (target) =>
            missKey(target) === missKey(miss) &&
            (target.rollout === miss.rollout || standing.odds >= odds.keep),
        ),
      ),

    /** Takes in rollouts of the library as it stands. */
    note(attempts: readonly Attempt[]): void {
      const live = inForce();
      for (const attempt of attempts) observe(attempt, live);
      dropDisproven();
    },

    /** Decides on the lessons that are on probation. Returns whether any had to go. */
    async settle(): Promise<boolean> {
      const before = search.library;
      const doubtful = () => inForce().filter((standing) => standing.odds < odds.keep);
      for (
        let look = 0;
        look < looks.onProbation && doubtful().length > 0 && !search.deps.shouldStop?.();
        look++
      ) {
        this.note(await lookAt(doubtful(), search.library));
      }
      dropDisproven(1);
      return search.library !== before;
    },

    /** Returns how many proposals were kept. */
    async run(proposals: readonly Proposal[]): Promise<number> {
      let live = proposals.map((proposal): Standing => {
        // A lesson that takes another's place answers for that one's failures too.
        const inherited = proposal.removes.flatMap((lesson) => standings.get(lesson)?.proposal.targets ?? []);
        const targets = [
          ...new Map([...inherited, ...proposal.targets].map((miss) => [missKey(miss), miss])).values(),
        ];
        return { proposal: { ...proposal, targets }, odds: 1, passes: 0, seen: [] };
      });
      const libraryNow = () =>
        withProposals(
          search.library,
          live.map(({ proposal }) => proposal),
        );
      for (let look = 0; look < looks.first && !search.deps.shouldStop?.(); look++) {
        const open = live.filter((standing) => standing.odds < odds.keep);
        if (open.length === 0) break;
        const library = libraryNow();
        if (look === 0) search.deps.onVariant?.({ round: search.round, skill: search.render(library) });
        const attempts = await lookAt(open, library);
        const judged = [...inForce().filter(({ proposal }) => library.includes(proposal.lesson)), ...live];
        for (const attempt of attempts) observe(attempt, judged);
        for (const { proposal } of live.filter((standing) => standing.odds < odds.drop)) {
          search.log(proposal.operation, proposal.lesson, false, "The failure stayed.");
        }
        live = live.filter((standing) => standing.odds >= odds.drop);
      }

      for (const standing of live) {
        const { operation, lesson } = standing.proposal;
        search.log(operation, lesson, standing.odds > 1, lesson.evidence);
        standings.set(lesson, standing);
      }
      live = live.filter((standing) => standing.odds > 1);
      if (live.length > 0) search.adopt(libraryNow());
      dropDisproven();
      return live.length;
    },
  };
}
