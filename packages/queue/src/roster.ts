import { sum } from "@skills-coach/core";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { JobData } from "./keys.js";
import { livingWorkers, openQueue, type WorkerInfo } from "./presence.js";

export interface Member extends WorkerInfo {
  queue: Queue<JobData>;
  seenAt: number;
}

export type Roster = ReturnType<typeof createRoster>;

/** After a restart of the server, the workers take a moment to announce themselves again. */
export const quietMs = 5000;

/** The workers as a run knows them. */
export function createRoster(client: Redis) {
  const members = new Map<string, Member>();
  let refreshedAt = performance.now();
  return {
    all: () => [...members.values()],
    has: (member: Member) => members.get(member.id) === member,

    /** Gives how many jobs the workers that were heard from take at once, or null if none was. */
    async refresh(): Promise<number | null> {
      const living = await livingWorkers(client);
      const now = performance.now();
      // Nobody can be heard while the server is away.
      const wasAway = now - refreshedAt > quietMs / 2;
      refreshedAt = now;
      for (const worker of living) {
        const queue = members.get(worker.id)?.queue ?? openQueue(client, worker.id);
        members.set(worker.id, Object.assign(members.get(worker.id) ?? { queue }, worker, { seenAt: now }));
      }
      for (const member of members.values()) {
        if (wasAway) member.seenAt = now;
        if (now - member.seenAt <= quietMs) continue;
        members.delete(member.id);
        await member.queue.obliterate({ force: true }).catch(() => {});
      }
      return living.length > 0 ? sum(living.map(({ slots }) => slots)) : null;
    },
  };
}
