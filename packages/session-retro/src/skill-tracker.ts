import type { LogEvent } from "@skills-coach/agent-clis/logs";
import type { InventorySession } from "@skills-coach/core";
import { isCorrection } from "./behaviour.js";
import type { Catalogue } from "./catalogue.js";
import { excerpt, opening } from "./excerpt.js";
import { skillKey, skillsIn, skillsNamed } from "./skill-use.js";

type Loads = InventorySession["skill_loads"][number];

/** Follows which skills a session loads, what fails after that, and which requests go without theirs. */
export function skillTracker(catalogue: Catalogue) {
  const loads = new Map<string, Loads>();
  const missed = new Map<string, InventorySession["missed"][number]>();
  /** Loaded by a tool call or by name, and not by a read alone. */
  const invoked = new Set<string>();
  const edited = new Set<string>();
  let pending = "";
  /** The latest request, once it has had a reply. */
  let request = "";
  let named: string | undefined;
  let inTurn: Loads[] = [];

  const nameOf = (name: string) => catalogue.find(name) ?? excerpt(name, 100);

  function load(skill: string, byRead: boolean, byUser: boolean): void {
    const entry = loads.get(skill) ?? { skill, by_model: 0, by_user: 0, errors_after: 0 };
    loads.set(skill, entry);
    if (!byRead) invoked.add(skill);
    if (inTurn.includes(entry)) return;
    inTurn.push(entry);
    entry[byUser ? "by_user" : "by_model"]++;
  }

  /** The skill that the request so far should have loaded, if any. */
  function miss(): string | undefined {
    const skill = request && !named && inTurn.length === 0 ? catalogue.match(request) : undefined;
    return skill && !loads.has(skill) ? skill : undefined;
  }

  function endTurn(): void {
    const skill = miss();
    if (!skill) return;
    const entry = missed.get(skill) ?? { skill, requests: 0, example: opening(request, 200) };
    entry.requests++;
    missed.set(skill, entry);
  }

  function add(event: LogEvent): void {
    // A request that got no reply could not have loaded anything.
    if (event.type === "reply") request = pending;
    if (event.type === "request") {
      endTurn();
      [request, named, inTurn] = ["", event.command, []];
      pending = isCorrection(event.text) ? "" : event.text;
      const skill = named && catalogue.find(named);
      if (skill) load(skill, false, true);
    }
    if (event.type !== "tool" && event.type !== "skill") return;
    if (event.type === "tool" && event.failed) for (const entry of inTurn) entry.errors_after++;
    if (event.type === "tool" && event.tool === "write_file") {
      for (const name of skillsNamed(event.subject)) edited.add(nameOf(name));
    }
    for (const name of skillsIn(event)) {
      const skill = nameOf(name);
      const byUser = event.type === "skill" || (named !== undefined && skillKey(named) === skillKey(skill));
      load(skill, event.type === "tool" && event.tool !== "load_skill", byUser);
    }
  }

  return {
    add,
    miss,
    /** The skills loaded since the last request. */
    current: () => inTurn,
    finish(): Pick<InventorySession, "skills_used" | "skill_loads" | "missed"> {
      endTurn();
      // To read a skill in order to edit it is no use of it.
      const used = [...loads.values()].filter(({ skill }) => invoked.has(skill) || !edited.has(skill));
      return {
        skills_used: used.map(({ skill }) => skill).sort(),
        skill_loads: used,
        missed: [...missed.values()],
      };
    },
  };
}
