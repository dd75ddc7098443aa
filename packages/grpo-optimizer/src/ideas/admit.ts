import { clip, type Dispute, type Domain, type Lesson, oneLine, unique } from "@skills-coach/core";
import { markdownFiles } from "@skills-coach/skill-files";
import { nearest, paragraphsOf, placeEdit, type Request, referencePath } from "../editor/place.js";
import { addCause, type Cause, type Miss, type Wording } from "../evidence.js";
import type { Search } from "../search.js";
import { normal, refuse } from "./guards.js";

/** What a model made of some failures. With no edits, it only says what their cause is. */
export interface Idea {
  misses: Miss[];
  cause: string;
  known: string | null;
  fault?: "skill" | Dispute["fault"];
  /** An edit of code names its file, and has a summary. */
  edits: (Request & { file?: string })[];
  summary?: string;
  /** A reason to turn it down that is known already. */
  objection?: string;
}

/** `refusal` is for the model to read, so that it can do better. */
export type Admission = { wording?: Wording; refusal?: string };

/** An addition that is longer goes to a file of its own, if the agent can read files. */
const longestInline = 1200;

const quoted = (text: string) => JSON.stringify(clip(oneLine(text), 200));

function describe(edits: readonly Request[]): string {
  const parts = edits.map(({ passage, text }) =>
    text.trim() === "" ? `Delete ${quoted(passage)}.` : oneLine(text),
  );
  return unique(parts).join(" ");
}

function notFound({ skill }: Search, passage: string): string {
  const lines = [...markdownFiles(skill).values()]
    .flatMap(({ text, bodyStart }) => paragraphsOf(text.slice(bodyStart)))
    .flatMap((paragraph) => paragraph.split(/\n|(?<=[.!?])\s+/));
  const close = nearest(lines, passage);
  return `The passage ${quoted(passage)} is not in the skill's files.${close ? ` The nearest is ${quoted(close)}.` : ""}`;
}

/** A model may quote what an earlier edit wrote. It then means that edit, with this change made in it. */
function findRevised({ evidence }: Search, { passage }: Request): Wording | undefined {
  return evidence.wordings.findLast(
    ({ lesson, source }) =>
      source !== "cases" &&
      !lesson.reference &&
      lesson.edits.some(({ text }) => text.includes(passage.trim())),
  );
}

type Shape = Pick<Lesson, "edits" | "reference"> & { revises?: Wording };

function shape(search: Search, idea: Idea): Shape | string {
  const { skill, evidence } = search;
  const result: Shape = { edits: [] };
  for (const { file, ...request } of idea.edits) {
    const placed = file === undefined ? placeEdit(skill, request) : [{ file, ...request }];
    result.edits.push(...placed);
    if (placed.length > 0) continue;
    if (request.passage.trim() === "") return "It says nothing.";
    const revises = findRevised(search, request);
    if (!revises) return notFound(search, request.passage);
    const passage = request.passage.trim();
    const wanted = request.action === "insert" ? `${passage} ${request.text}` : request.text;
    const revised = revises.lesson.edits.map((edit) => ({
      ...edit,
      text: edit.text.replace(passage, () => wanted),
    }));
    result.edits.push(...revised.filter(({ action, text }) => action === "replace" || text.trim() !== ""));
    result.revises = revises;
  }

  const readsFiles = evidence.observations.some(({ rollout }) =>
    rollout.transcript.some(({ type }) => type === "tool"),
  );
  const long = result.edits.find(
    ({ action, text }) => (action === "insert" || action === "add_paragraph") && text.length > longestInline,
  );
  if (!long || !readsFiles) return result;
  const lessons = evidence.wordings.map(({ lesson }) => lesson);
  const reference = { path: referencePath(skill, idea.cause, lessons), content: long.text };
  const opening = /^.{0,200}?(?:[.!?:](?=\s|$)|$)/m.exec(long.text.trim())?.[0] ?? "";
  long.text = `${opening} Read \`${reference.path}\` for the details.`.trim();
  return { ...result, reference };
}

const essenceOf = ({ edits }: Pick<Lesson, "edits">) =>
  edits.map(({ action, passage, text }) => (action === "replace" ? passage : "") + normal(text)).join();

export const namedCause = ({ evidence }: Search, { known }: Idea) =>
  evidence.causes.find(({ id, misses }) => misses.length > 0 && id === known?.trim().toUpperCase());

function label(search: Search, idea: Idea, known: Cause | undefined): Cause {
  const { evidence } = search;
  const cause = known ?? addCause(evidence, oneLine(idea.cause));
  evidence.sortsByCause ||= known !== undefined;
  cause.misses = unique([...cause.misses, ...idea.misses]);
  return cause;
}

/** Files an idea's failures under its cause, and its edits as a wording, unless a guard turns them down. */
export async function admit(
  search: Search,
  domain: Domain,
  idea: Idea,
  solved?: ReadonlySet<Cause>,
): Promise<Admission> {
  const { evidence, round } = search;
  const named = namedCause(search, idea);
  const taskIds = unique(idea.misses.map(({ observation }) => observation.task.id));
  if (idea.edits.length === 0) {
    if (idea.misses.length === 0) return {};
    const { fault = "skill" } = idea;
    const cause = label(search, idea, named);
    if (fault !== "skill") cause.fault = fault;
    return {};
  }

  const shaped = shape(search, idea);
  const { revises, ...content }: Shape = typeof shaped === "string" ? { edits: [] } : shaped;
  const known = revises?.cause ?? named;
  const twin = evidence.wordings.find(({ lesson }) => essenceOf(lesson) === essenceOf(content));
  // The same idea again is no new wording. It stays on offer, with the evidence that it has. And a
  // rival for a cause that is solved would only cost rollouts, unless it corrects the lesson in force.
  if (twin || (revises ? content.edits.length === 0 : known && solved?.has(known))) {
    if (!revises) label(search, idea, twin?.cause ?? known);
    return {};
  }
  const lesson: Lesson = {
    id: search.nextId(),
    domain,
    text: idea.summary ?? describe(idea.edits),
    ...content,
    failure: oneLine(idea.cause),
    taskIds,
    evidence: "",
  };
  let refusal = typeof shaped === "string" ? shaped : idea.objection;
  if (idea.misses.length === 0 && !known) refusal ??= "It names no failure.";
  refusal ??= await refuse(search, lesson, idea.misses);
  if (refusal) {
    search.log(known ? "modify" : "add", lesson, false, refusal);
    return { refusal: `${quoted(lesson.text)}: ${refusal}` };
  }
  // The failures that a narrower wording names are those that the broad one caused, and not what it is for.
  const cause = revises?.cause ?? label(search, idea, known);
  const wording: Wording = { lesson, cause, source: "reflector", round, quotes: [] };
  if (revises) wording.revises = { wording: revises, misses: idea.misses };
  evidence.wordings.push(wording);
  return { wording };
}
