import { type Idea, type MineRun, type Pattern, sum, unique } from "@skills-coach/core";
import { today } from "../files/store.js";
import { duplicateAbove, findDuplicate, jaccard, keywords } from "../likeness.js";
import type { Topic } from "../skills.js";
import type { Candidate } from "./candidates.js";
import { sampleLines } from "./ideas-prompt.js";

const mostNewIdeas = 10;

/** A model words an idea differently each week, so an idea is also known by the patterns that it came from. */
export function ideaOf({ key }: Pattern, ideas: readonly Idea[]): Idea | undefined {
  const words = keywords(key);
  return ideas.find(({ patterns }) =>
    patterns.some((other) => jaccard(words, keywords(other)) > duplicateAbove),
  );
}

/** Gives the best candidates that repeat nothing their ids and the form that they have in the backlog. */
export function admit(
  candidates: readonly Candidate[],
  known: { skills: readonly Topic[]; ideas: readonly Idea[]; scoredBy: string },
) {
  const prefix = `raw_${today().replaceAll("-", "")}_`;
  const numbers = known.ideas.map(
    ({ id }) => (id.startsWith(prefix) && Number.parseInt(id.slice(prefix.length), 10)) || 0,
  );
  const added: (Idea & Record<string, unknown>)[] = [];
  const duplicates: MineRun["duplicates"] = [];
  for (const candidate of candidates.toSorted((a, b) => b.scores.composite - a.scores.composite)) {
    const { title, description, scores, sources } = candidate;
    const of =
      candidate.sameAs ?? findDuplicate(candidate, [...known.skills, ...known.ideas, ...added])?.title;
    if (of) duplicates.push({ title, of });
    else if (added.length < mostNewIdeas) {
      added.push({
        id: prefix + String(Math.max(0, ...numbers) + added.length + 1).padStart(3, "0"),
        ...{ title, description, status: "pending", scores, scored_by: known.scoredBy },
        source_project: unique(sources.flatMap(({ projects }) => projects)).join(", "),
        times_seen: sum(sources.map(({ times }) => times)),
        samples: sources.flatMap(sampleLines).slice(0, 12),
        patterns: sources.map(({ key }) => key),
        ...{ retry_count: 0, interruptions: 0, created_at: new Date().toISOString() },
      });
    }
  }
  return { added, duplicates };
}
