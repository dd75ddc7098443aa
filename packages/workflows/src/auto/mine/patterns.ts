import { type Pattern, unique } from "@skills-coach/core";
import { keywords } from "../likeness.js";
import type { Episode, Step } from "./episodes.js";
import { groupAlike } from "./group-alike.js";

const fewestTimes = 3;
const fewestSessions = 2;
const samplesEach = 3;
const sampleLength = 240;
const stepLength = 160;
const sequence = { shortest: 3, longest: 6 };

/** A pattern with its texts as they were logged. */
interface Found {
  kind: Pattern["kind"];
  /** One for each time that it came up. */
  episodes: Episode[];
  texts: string[];
  steps: Step[];
}

const sessionsOf = (episodes: readonly Episode[]) => new Set(episodes.map(({ session }) => session)).size;
const recurs = (episodes: readonly Episode[]) =>
  episodes.length >= fewestTimes && sessionsOf(episodes) >= fewestSessions;

/** Those of the items that more than half of the lists hold, in the order in which they first come. */
function usual<T>(lists: T[][], nameOf: (item: T) => string): T[] {
  const distinct = lists.flatMap((list) => [...new Map(list.map((item) => [nameOf(item), item])).values()]);
  return [...Map.groupBy(distinct, nameOf).values()].flatMap((same) =>
    same.length > lists.length / 2 ? same.slice(-1) : [],
  );
}

const usualSteps = (lists: Step[][]) => usual(lists, ({ name }) => name).slice(0, sequence.longest);

function requests(episodes: readonly Episode[]): Found[] {
  return groupAlike(episodes, ({ request }) => request)
    .filter(recurs)
    .map((group) => ({
      kind: "request",
      episodes: group,
      texts: group.map(({ request }) => request),
      steps: usualSteps(group.map(({ steps }) => steps)),
    }));
}

/** The longest runs of commands that recur, without the runs that are mostly part of a better one. */
function commandRuns(episodes: readonly Episode[]): Found[] {
  let runs = episodes.flatMap((episode) => episode.steps.map((_, start) => ({ episode, start })));
  const found: Found[] = [];
  for (let length = sequence.shortest; length <= sequence.longest; length++) {
    const stepsAt = ({ episode, start }: (typeof runs)[number]) => episode.steps.slice(start, start + length);
    const namesAt = (run: (typeof runs)[number]) => stepsAt(run).map(({ name }) => name);
    // A run that repeats a step is a loop of trying again.
    const whole = runs.filter((run) => new Set(namesAt(run)).size === length);
    const groups = [...Map.groupBy(whole, (run) => namesAt(run).join("\n")).values()].filter((group) =>
      recurs(group.map(({ episode }) => episode)),
    );
    for (const group of groups) {
      const steps = group.slice(-1).flatMap(stepsAt);
      if (steps.every(({ name }) => name.startsWith("git "))) continue;
      found.push({ kind: "commands", episodes: group.map(({ episode }) => episode), texts: [], steps });
    }
    runs = groups.flat();
  }
  const weight = ({ episodes: all, steps }: Found) => sessionsOf(all) * steps.length;
  const pairs = new Set<string>();
  return found
    .map((run) => ({ run, weight: weight(run) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ run }) => run)
    .filter(({ steps }) => {
      const own = steps.slice(1).map(({ name }, index) => `${steps[index]?.name}\n${name}`);
      if (own.filter((pair) => pairs.has(pair)).length >= own.length / 2) return false;
      for (const pair of own) pairs.add(pair);
      return true;
    });
}

function errors(episodes: readonly Episode[]): Found[] {
  const all = episodes.flatMap((episode) => episode.errors.map((error) => ({ episode, ...error })));
  return groupAlike(all, ({ text }) => text.replace(/\S*\/\S*/g, " "))
    .filter((group) => recurs(group.map(({ episode }) => episode)))
    .map((group) => ({
      kind: "error",
      episodes: group.map(({ episode }) => episode),
      texts: group.map(({ text }) => text),
      steps: usualSteps(group.map(({ next }) => (next ? [next] : []))),
    }));
}

/** The work that recurs, with what came up in most sessions first. `sample` redacts a text and cuts it short. */
export function findPatterns(
  episodes: readonly Episode[],
  sample: (text: string, limit: number) => string,
): Pattern[] {
  // Work that a skill did has its skill.
  const byHand = episodes.filter(({ usedSkill }) => !usedSkill);
  const asked = requests(byHand);
  const inAnswer = new Set(asked.flatMap((found) => (found.steps.length > 0 ? found.episodes : [])));
  const unasked = commandRuns(byHand.filter((episode) => !inAnswer.has(episode)));

  return [...asked, ...unasked, ...errors(byHand)]
    .map(({ kind, episodes: all, texts, steps }): Pattern => {
      const latest = texts.slice(-20).map((text) => sample(text, sampleLength));
      const names = steps.map(({ name }) => sample(name, stepLength));
      const words = usual(
        latest.map((text) => [...keywords(text)]),
        String,
      );
      return {
        kind,
        key: kind === "commands" ? names.join(", ") : words.slice(0, 24).join(" "),
        times: all.length,
        sessions: sessionsOf(all),
        projects: unique(all.map(({ project }) => sample(project, stepLength))),
        // The shortest state the job with the least else, and so give away least.
        samples: unique(latest)
          .sort((a, b) => a.length - b.length)
          .slice(0, samplesEach),
        steps: steps.map(({ command }) => sample(command, stepLength)),
      };
    })
    .sort((a, b) => b.sessions - a.sessions || b.times - a.times);
}
