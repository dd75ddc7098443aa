import { mean, sum, type Task, unique } from "@skills-coach/core";
import type { Wording } from "../evidence.js";
import type { Contest, Outlook, Rules, Standing } from "./contests.js";
import { expectedScore, type Forecast, meanChance, type Odds } from "./forecast.js";
import { chanceAt } from "./posterior.js";

/** The next rollouts: one version of the skill, on some tasks. A task that is named twice runs twice. */
export interface Experiment {
  library: Wording[];
  tasks: Task[];
}

interface Situation extends Outlook {
  rules: Rules;
  /** Tasks that have not been run. */
  fresh: readonly Task[];
  /** The most rollouts in all, and of one task. */
  size: number;
  groupSize: number;
}

/** A rollout is run only if it is expected to win back this share of what the skill loses, and this much of the score. */
const leastShare = 0.0013;
const leastScore = 0.0004;
/** A leader makes way for its challenger only if that is clearly more telling: its own rollouts also watch it for harm. */
const biasToLeader = 1.3;
/** Every task is worth one rollout, however little is expected of it. */
const worthOfFresh = 2;
/** About how often a failure that is found leads to a lesson, and a lesson spoils something. */
const teachable = 0.3;
const spoiling = 0.3;

const quotedBy = (library: readonly Wording[]) => new Set(library.flatMap(({ quotes }) => quotes));

/** For each task, the share of a contest's doubt that one rollout with these odds would remove. */
function informationOn(
  { draws, cells }: Forecast,
  { leader, challenger }: Contest,
  odds: Odds,
): Map<Task, number> {
  const leads = leader.worth.map((worth, draw) => worth - (challenger.worth[draw] ?? 0));
  const centre = mean(leads);
  const variance = mean(leads.map((lead) => (lead - centre) ** 2));
  const shares = new Map<Task, number>();
  for (const { task, aspects, first } of cells) {
    for (let part = first; part < first + aspects.length; part++) {
      let chance = 0;
      let square = 0;
      let covariance = 0;
      for (let draw = 0; draw < draws; draw++) {
        const drawn = chanceAt(odds[part * draws + draw] ?? 0);
        chance += drawn / draws;
        square += (drawn * drawn) / draws;
        covariance += (drawn * ((leads[draw] ?? 0) - centre)) / draws;
      }
      // So few draws show some likeness by chance alone.
      const byChance = (3 * (square - chance ** 2)) / draws;
      const share = (covariance ** 2 / (variance || 1) - byChance) / (chance * (1 - chance));
      shares.set(task, Math.min(0.9, (shares.get(task) ?? 0) + Math.max(0, share)));
    }
  }
  return shares;
}

function withStanding(
  { rules }: Situation,
  library: Wording[],
  { cause }: Contest,
  { wording }: Standing,
): Wording[] {
  const rest = library.filter((other) => other.cause !== cause);
  return wording ? rules.adding(rest, wording) : rest;
}

/** For each open contest, puts in whichever of its leader and its challenger a rollout would say more about. */
function chooseLibrary(situation: Situation, open: readonly Contest[]): Wording[] {
  const { forecast, leaders } = situation;
  let library = [...leaders];
  // The contest with the most doubt comes last, so that it has its way where two wordings can't stand together.
  for (const contest of open.toSorted((a, b) => a.doubt - b.doubt)) {
    const [kept, swapped] = [contest.leader, contest.challenger].map((standing) => {
      const tried = withStanding(situation, library, contest, standing);
      const quoted = quotedBy(tried);
      const shares = [...informationOn(forecast, contest, forecast.oddsOf(tried))]
        .map(([task, share]) => (quoted.has(task) ? 0 : share))
        .sort((a, b) => b - a);
      return { tried, information: sum(shares.slice(0, 3)) };
    });
    if (kept && swapped)
      library = (swapped.information > biasToLeader * kept.information ? swapped : kept).tried;
  }
  return library;
}

/** What each task may show beyond the open contests: a failure that nothing explains, or a lesson's side effect. */
function worthOfWatching(
  { forecast, leaders, fresh }: Situation,
  library: Wording[],
  odds: Odds,
  leastWorth: number,
): Map<Task, number> {
  const { cells, readings, tasks } = forecast;
  const readingsByKind = Map.groupBy(readings, ({ aspect }) => aspect.kinds[0]);
  const cellsByKind = Map.groupBy(cells, ({ aspects }) => aspects[0]?.kinds[0]);
  const worth = new Map<Task, number>(fresh.map((task) => [task, worthOfFresh * leastWorth]));
  for (const [kind, alike] of cellsByKind) {
    const seen = readingsByKind.get(kind) ?? [];
    const stake = sum(alike.map(({ weight }) => weight)) / tasks;
    const unwatched = leaders.filter(
      (wording) =>
        library.includes(wording) && !seen.some(({ observation }) => observation.library.includes(wording)),
    );
    for (const cell of alike) {
      const chance = meanChance(forecast, odds, cell);
      const isUnexplained = cell.aspects.every(({ causes }) => causes.length === 0);
      const discovery =
        isUnexplained && seen.every(({ fails }) => fails === 0) ? teachable * (1 - chance) ** 2 : 0;
      const sideEffect = (unwatched.length * spoiling * chance) / cellsByKind.size;
      worth.set(cell.task, (worth.get(cell.task) ?? 0) + stake * (discovery + sideEffect));
    }
  }
  return worth;
}

/** Chooses the rollouts that settle the most doubt. It has no tasks when none would be worth its cost. */
export function planExperiment(situation: Situation): Experiment {
  const { forecast, contests, size, groupSize } = situation;
  const leastWorth = Math.max(leastScore, leastShare * (1 - expectedScore(forecast, [])));
  const open = contests.filter(({ doubt }) => doubt > leastWorth);
  const library = chooseLibrary(situation, open);
  const odds = forecast.oddsOf(library);
  const quoted = quotedBy(library);
  const watching = worthOfWatching(situation, library, odds, leastWorth);
  const questions = open.map((contest) => ({
    contest,
    doubt: contest.doubt,
    shares: informationOn(forecast, contest, odds),
  }));

  const observations = unique(forecast.readings.map(({ observation }) => observation));
  const runs = new Map(
    [...Map.groupBy(observations, ({ task }) => task)].map(([task, { length }]) => [task, length]),
  );
  const tasks: Task[] = [];
  const timesOf = (task: Task) => tasks.filter((other) => other === task).length;
  // Another task tells more of how a lesson carries over than the same one again.
  const worthOf = (task: Task) =>
    (timesOf(task) > 0 ? 0 : (watching.get(task) ?? 0)) +
    sum(questions.map(({ doubt, shares }) => doubt * (shares.get(task) ?? 0))) /
      Math.sqrt(1 + timesOf(task) + (runs.get(task) ?? 0) / 5);
  while (tasks.length < size) {
    const [best] = [...watching.keys()]
      .filter((task) => !quoted.has(task) && timesOf(task) < groupSize)
      .map((task) => ({ task, worth: worthOf(task) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best || best.worth < leastWorth) break;
    tasks.push(best.task);
    for (const question of questions) question.doubt *= (1 - (question.shares.get(best.task) ?? 0)) ** 2;
  }
  // Where these tasks say little about a contest, its leader stays in.
  const idle = questions.filter(({ contest, doubt }) => contest.doubt - doubt < leastWorth);
  const settled = idle.reduce(
    (held, { contest }) => withStanding(situation, held, contest, contest.leader),
    library,
  );
  return { library: tasks.some((task) => quotedBy(settled).has(task)) ? library : settled, tasks };
}
