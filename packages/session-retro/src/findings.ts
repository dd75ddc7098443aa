import {
  clip,
  count,
  type Inventory,
  type InventorySession,
  oneLine,
  type Signal,
  sum,
} from "@skills-coach/core";

export interface Finding {
  text: string;
  /** The sessions that show it. */
  sessions: InventorySession[];
  skill?: string;
}

const quoted = (text = "") => `“${clip(oneLine(text), 140)}”`;

const times = (amount: number) => (amount === 1 ? "once" : count(amount, "time"));

/** A signal's weight is a rough cost, in tool calls. */
const signalFindings: Record<Signal, { weight: number; say(amount: number, example?: string): string }> = {
  corrections: {
    weight: 4,
    say: (amount, example) => `The user corrected the agent ${times(amount)}, as in ${quoted(example)}`,
  },
  interruptions: { weight: 3, say: (amount) => `The user stopped the agent ${times(amount)}` },
  repeated_failures: {
    weight: 2,
    say: (amount, example) =>
      `A failed command was run again unchanged ${times(amount)}, such as ${quoted(example)}`,
  },
  untested_edits: {
    weight: 2,
    say: (amount, example) =>
      `${count(amount, "code file was", "code files were")} edited and never tested, such as ${quoted(example)}`,
  },
  files_read_again: {
    weight: 0.5,
    say: (amount, example) =>
      `A file was read again with no edit between ${times(amount)}, such as ${quoted(example)}`,
  },
};

type Weighted = Finding & { weight: number };

function fromSignals(all: InventorySession[]): Weighted[] {
  return (Object.keys(signalFindings) as Signal[]).map((signal) => {
    const sessions = all
      .filter(({ signals }) => signals[signal] > 0)
      .sort((a, b) => b.signals[signal] - a.signals[signal]);
    const amount = sum(sessions.map(({ signals }) => signals[signal]));
    const { weight, say } = signalFindings[signal];
    return {
      text: `${say(amount, sessions[0]?.examples[signal])} (${count(sessions.length, "session")}).`,
      sessions,
      weight: weight * amount,
    };
  });
}

function fromSkills({ totals }: Inventory, all: InventorySession[]): Weighted[] {
  const found: Weighted[] = [];
  for (const { name: skill, missed_requests, errors_after_loading, uses } of totals.skills) {
    if (missed_requests > 0) {
      const sessions = all.filter(({ missed }) => missed.some((miss) => miss.skill === skill));
      const example = sessions[0]?.missed.find((miss) => miss.skill === skill)?.example;
      const text = `${skill} was not loaded for ${count(missed_requests, "request")} that ${missed_requests === 1 ? "fits" : "fit"} its description, such as ${quoted(example)}.`;
      found.push({ text, sessions, skill, weight: 4 * missed_requests });
    }
    if (errors_after_loading > 0) {
      const sessions = all.filter(({ skill_loads }) =>
        skill_loads.some((load) => load.skill === skill && load.errors_after > 0),
      );
      const text = `${count(errors_after_loading, "tool call")} failed after ${skill} was loaded, in ${count(uses, "use")}.`;
      found.push({ text, sessions, skill, weight: 1.5 * errors_after_loading });
    }
  }
  const unused = totals.skills.filter(({ never_used }) => never_used).map(({ name }) => name);
  const more = unused.length > 5 ? ` and ${unused.length - 5} more` : "";
  const text = `${count(unused.length, "skill was", "skills were")} never used: ${unused.slice(0, 5).join(", ")}${more}.`;
  found.push({ text, sessions: [], weight: Math.min(unused.length, 3) });
  if (totals.skills.length === 0) {
    found.push({
      text: "This repository has no skills, so every session starts from nothing.",
      sessions: all,
      weight: 3,
    });
  }
  return found;
}

/** The five costliest patterns that the counts of all sessions show. */
export function findingsOf(inventory: Inventory): Finding[] {
  const all = [...inventory.sessions, ...inventory.other_sessions];
  const found = [...fromSignals(all), ...fromSkills(inventory, all)].filter(({ weight }) => weight > 0);
  if (found.length === 0)
    return [{ text: `The counts of ${count(all.length, "session")} show no waste.`, sessions: [] }];
  return found.sort((a, b) => b.weight - a.weight).slice(0, 5);
}

/** Findings that someone wrote. One that names no session is taken to be about them all. */
export function findingsFrom(texts: readonly string[], { sessions, skills }: Inventory): Finding[] {
  return texts.map((text) => {
    const named = sessions.filter(({ meta }) => text.includes(meta.id.slice(0, 8)));
    const skill = skills.find(({ name }) => text.includes(name))?.name;
    return { text, sessions: named.length > 0 ? named : sessions, skill };
  });
}
