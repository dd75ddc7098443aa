import { join } from "node:path";
import { CoachError, type Idea, messageOf, parseInput, words } from "@skills-coach/core";
import { type Document, isMap, isSeq, parseDocument, visit, type YAMLMap, YAMLSeq } from "yaml";
import * as z from "zod";
import { inTurn, type Place } from "./lock.js";
import { type Checkout, checkVersion, places, readStored, writeStored } from "./store.js";

const text = z.union([z.string(), z.number().transform(String)], "must be a text");
const score = z.coerce.number("must be a number").nullish();

const scoresSchema = z
  .object({ novelty: score, feasibility: score, value: score, trading_value: score, composite: score })
  .nullish()
  .transform((scores) => {
    const { novelty, feasibility, value, trading_value: older, composite } = scores ?? {};
    // An idea that was typed in with no scores is wanted, so it must not fall below the least value.
    const parts = { novelty: novelty ?? 50, feasibility: feasibility ?? 50, value: value ?? older ?? 50 };
    return { ...parts, composite: composite ?? compositeOf(parts) };
  });

const ideaSchema = z.object({
  id: text.nullish(),
  title: text,
  description: text.nullish().transform((given) => given ?? ""),
  status: z
    .string()
    .nullish()
    .transform((status) => status?.trim().toLowerCase() || "pending"),
  scores: scoresSchema,
  samples: z.array(z.string()).default([]),
  patterns: z.array(z.string()).default([]),
  retry_count: z.int().default(0),
  interruptions: z.int().default(0),
});

export function compositeOf({ novelty, feasibility, value }: Omit<Idea["scores"], "composite">): number {
  return Math.round(3 * novelty + 3 * feasibility + 4 * value) / 10;
}

export interface Backlog {
  readonly ideas: Idea[];
  add(idea: Pick<Idea, "id" | "title" | "scores"> & Record<string, unknown>): void;
  /** A field that is undefined is removed. */
  set(id: string, fields: Record<string, unknown>): void;
}

function parse(checkout: Checkout): { document: Document; list: YAMLSeq<YAMLMap> } {
  const file = join(checkout.root, places.backlog);
  const refuse = (cause: string) =>
    new CoachError("input", `Can't read ${file}: ${cause}. It is left as it is.`);
  const document: Document = parseDocument(readStored(checkout, places.backlog));
  const [fault] = document.errors;
  if (fault) throw refuse(messageOf(fault).split("\n")[0]?.replace(/:$/, "") ?? "");
  const content: unknown = document.toJS();
  if (content === null)
    document.contents = document.createNode({ version: 1, updated_at_utc: "", ideas: [] });
  else if (!isMap(document.contents) || !document.has("ideas")) throw refuse("it has no `ideas`");
  else if (Object(content).ideas === null) document.set("ideas", new YAMLSeq());
  checkVersion(content, file);
  expandAliases(document);
  const list = document.get("ideas");
  if (!isSeq<YAMLMap>(list) || !list.items.every(isMap)) throw refuse("`ideas` must be a list of ideas");
  return { document, list };
}

function ideasOf(checkout: Checkout, { document, list }: ReturnType<typeof parse>): Idea[] {
  const file = join(checkout.root, places.backlog);
  const { ideas } = parseInput(
    z.object({ ideas: z.array(ideaSchema) }),
    { ideas: list.toJS(document) },
    file,
  );
  // An idea that was typed in may have no id, or that of the one it was copied from.
  const seen = new Set<string>();
  return ideas.map((idea) => {
    const wanted = idea.id || words(idea.title).slice(0, 5).join("_") || "idea";
    let id = wanted;
    for (let nth = 2; seen.has(id); nth++) id = `${wanted}_${nth}`;
    seen.add(id);
    return { ...idea, id };
  });
}

export function readBacklog(checkout: Checkout): Idea[] {
  return ideasOf(checkout, parse(checkout));
}

/** Reads, changes and ranks the backlog in one step. Comments, and fields that we don't know, stay. */
export function updateBacklog<T>(repository: Checkout & Place, change: (backlog: Backlog) => T): Promise<T> {
  return inTurn(repository, "backlog", () => {
    const parsed = parse(repository);
    const { document, list } = parsed;
    const ideas = ideasOf(repository, parsed);
    for (const [index, node] of list.items.entries()) {
      if (String(node.get("id")) !== ideas[index]?.id) node.set("id", ideas[index]?.id);
    }
    const result = change({
      ideas,
      add: (idea) => list.add(document.createNode(idea) as YAMLMap),
      set(id, fields) {
        const node = list.items.find((item) => String(item.get("id")) === id);
        for (const [key, value] of Object.entries(fields)) {
          if (value === undefined) node?.delete(key);
          else node?.set(key, value);
        }
      },
    });
    const ranks = new Map(
      ideasOf(repository, parsed).map((idea, at) => [list.items[at], idea.scores.composite]),
    );

    list.items.sort((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0));

    list.flow = false;
    document.set("version", 1);
    document.set("updated_at_utc", new Date().toISOString());
    writeStored(repository, places.backlog, document.toString({ lineWidth: 0 }));
    return result;
  });
}

/** An alias must come after its anchor, which ranking can't promise, and a change to one would show in both. */
function expandAliases(document: Document): void {
  visit(document, { Alias: (_, alias) => document.createNode(alias.toJS(document)) });
}
