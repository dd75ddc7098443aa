import type { Idea } from "@skills-coach/core";
import { readBacklog, updateBacklog } from "../files/backlog.js";
import { generationState } from "../files/state.js";
import { branchPrefixes } from "../git/delivery.js";
import { findDuplicate } from "../likeness.js";
import type { Workplace } from "../loop.js";
import type { Topic } from "../skills.js";

const retried = ["design_failed", "pr_failed"];
const mostRetries = 1;
const mostInterruptions = 2;

/** The first hyphen ends the id, so that no idea's branch is taken for another's. */
export const branchStart = ({ id }: Idea) =>
  `${branchPrefixes.generate}${encodeURIComponent(id).replace(/\W/g, "_").slice(0, 100)}-`;

/** The ideas that may be tried, best first. Any that is pending comes before any retry. */
export function waitingIdeas(ideas: readonly Idea[], leastValue: number): Idea[] {
  const isRetry = (idea: Idea) => retried.includes(idea.status) && idea.retry_count <= mostRetries;
  return ideas
    .filter((idea) => idea.scores.value >= leastValue && (idea.status === "pending" || isRetry(idea)))
    .sort((a, b) => Number(isRetry(a)) - Number(isRetry(b)) || b.scores.composite - a.scores.composite);
}

export function failureFields(idea: Idea, status: string) {
  return { status, ...(retried.includes(status) ? { retry_count: idea.retry_count + 1 } : {}) };
}

/** Puts an idea back in line. One that keeps bringing the run down has failed, or it would be paid for daily. */
export function interruptionFields(idea: Idea) {
  if (idea.interruptions >= mostInterruptions) return failureFields(idea, "design_failed");
  return { status: "pending", interruptions: idea.interruptions + 1 };
}

/** Picks the idea to work on. The loop's lock is held, so any idea in progress was left by a run that died. */
export async function pickIdea(workplace: Workplace, skills: readonly Topic[]) {
  const { repository, options, open, notice } = workplace;
  const { undelivered } = generationState.read(repository);
  const changes = new Map<string, Partial<Idea> & Record<string, unknown>>();
  const stored = readBacklog(repository);
  const left = stored.filter(({ status }) => status === "in_progress");
  for (const idea of left)
    changes.set(idea.id, undelivered[idea.id] ? { status: "pending" } : interruptionFields(idea));

  const ideas = stored.map((idea) => ({ ...idea, ...changes.get(idea.id) }));
  const waiting = waitingIdeas(ideas, options.config.auto.min_value);
  // One whose skill is made already costs nothing more, and may have a branch on the remote.
  const nearlyDone = waiting.find(({ id, status }) => status === "pending" && undelivered[id]);
  function isOpen(idea: Idea): boolean {
    const sent = open.find(({ headRefName }) => headRefName.startsWith(branchStart(idea)));
    const twin = findDuplicate(idea, skills);
    if (sent) changes.set(idea.id, { status: "completed", pr_url: sent.url });
    else if (twin) {
      changes.set(idea.id, { status: "duplicate", reason: `The skill ${twin.title} does this.` });
      notice(`${idea.id} is passed over, since the skill ${twin.title} does the same.`);
    }
    return !sent && !twin;
  }
  const idea = nearlyDone ?? waiting.find(isOpen);

  if (changes.size > 0 && !options.dryRun) {
    await updateBacklog(repository, (backlog) => {
      for (const [id, fields] of changes) backlog.set(id, fields);
    });
  }
  return { idea, recovered: left.map(({ id }) => id) };
}
