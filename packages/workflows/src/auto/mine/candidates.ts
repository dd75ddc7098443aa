import {
  CoachError,
  type Idea,
  type Model,
  type Pattern,
  type StageContext,
  unique,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { compositeOf } from "../files/backlog.js";
import { keywords, shared } from "../likeness.js";
import type { Topic } from "../skills.js";
import type { ideasPrompt } from "./ideas-prompt.js";

export interface Candidate extends Topic, Pick<Idea, "scores"> {
  sources: Pattern[];
  /** What does this job already, if anything is known to. */
  sameAs: string | null;
}

function scoresOf(parts: Omit<Idea["scores"], "composite">): Idea["scores"] {
  const bounded = (score: number) => Math.round(Math.min(100, Math.max(0, score)));
  const scores = {
    novelty: bounded(parts.novelty),
    feasibility: bounded(parts.feasibility),
    value: bounded(parts.value),
  };
  return { ...scores, composite: compositeOf(scores) };
}

const coveredFrom = 0.8;

/** With no model, a pattern is its own idea, and counts and shared words stand in for judgement. */
export function candidateByRule(
  pattern: Pattern,
  skills: readonly Topic[],
  domain: string | undefined,
): Candidate {
  const { kind, key, sessions, samples, steps } = pattern;
  const words = kind === "commands" ? keywords(key) : new Set(key.split(" "));
  const [nearest] = skills
    .map(({ title, description }) => ({
      title,
      share: shared(words, keywords(`${title} ${description}`)) / (words.size || 1),
    }))
    .sort((a, b) => b.share - a.share);
  const isOffTopic =
    domain !== undefined && shared(keywords([...samples, ...steps].join(" ")), keywords(domain)) === 0;
  const [shortest = ""] = samples;
  const title = { request: shortest, commands: `Run ${key}`, error: `Avoid ${shortest}` }[kind];
  return {
    title: title.length > 80 ? `${title.slice(0, 80).replace(/\s+\S*$/, "")}…` : title,
    description: [...samples.slice(0, 1), ...steps].join(" → "),
    scores: scoresOf({
      novelty: 100 * (1 - (nearest?.share ?? 0)),
      feasibility: { request: 60, commands: 50, error: 30 }[kind] + (steps.length > 0 ? 25 : 0),
      value: 100 * (1 - 0.8 ** sessions) * (isOffTopic ? 0.5 : 1),
    }),
    sources: [pattern],
    sameAs: nearest && nearest.share >= coveredFrom ? nearest.title : null,
  };
}

/** An idea that rests on no pattern was made up, and is dropped. */
export async function candidatesByModel(
  { prompt, patterns }: { prompt: ReturnType<typeof ideasPrompt>; patterns: readonly Pattern[] },
  deps: { model: Model; sample(text: string, limit: number): string } & StageContext,
): Promise<Candidate[]> {
  const { model, sample, signal } = deps;
  const reply = await ask(model, prompt, { temperature: 0, signal });
  if (!reply)
    throw new CoachError("model", `${model.id} gave no ideas that could be read. The backlog is unchanged.`);
  return reply.ideas
    .map((idea) => ({
      title: sample(idea.title, 120),
      description: sample(idea.description, 1500),
      scores: scoresOf(idea),
      sources: unique(idea.patterns).flatMap((number) => patterns[number - 1] ?? []),
      // A small model writes null as a word.
      sameAs:
        idea.same_as && !/^\W*(null|none|n\/a)?\W*$/i.test(idea.same_as) ? sample(idea.same_as, 120) : null,
    }))
    .filter(({ title, sources }) => title !== "" && sources.length > 0);
}
