import { posix } from "node:path";
import {
  type Domain,
  type FileTree,
  type Lesson,
  type LibraryOperation,
  oneLine,
  type ScoredRollout,
  unique,
} from "@skills-coach/core";
import { isText, levelOf, textOf } from "@skills-coach/skill-files";
import { codePrompt } from "./code-prompt.js";
import type { Miss } from "./evidence.js";
import { refuse } from "./guards.js";
import { isAnchor, referencePath } from "./library.js";
import { reflectPrompt } from "./reflect-prompt.js";
import type { Search } from "./search.js";
import { showExperiences, showMisses } from "./show-misses.js";

/** A change to the library, and the failures that it should remove. */
export interface Proposal {
  operation: LibraryOperation;
  lesson: Lesson;
  /** The lessons that it takes out: one to modify or delete, several to merge. */
  removes: Lesson[];
  targets: Miss[];
}

type Idea = {
  failures: number[];
  cause: string;
  supersedes: string[];
  shape(others: Lesson[], removes: Lesson[]): Pick<Lesson, "text" | "edit" | "reference">;
};

const mostFailuresShown = 40;
const longestInline = 500;
const longestAnchor = 600;

export function withProposals(library: readonly Lesson[], proposals: readonly Proposal[]): Lesson[] {
  const kept = library.filter((lesson) => !proposals.some(({ removes }) => removes.includes(lesson)));
  return [
    ...kept,
    ...proposals.filter(({ operation }) => operation !== "delete").map(({ lesson }) => lesson),
  ];
}

/** The scripts that the failing rollouts ran, with the modules and config files that those name. */
export function filesAtFault({ skill, settings: { code }, deps }: Search, misses: readonly Miss[]): FileTree {
  if (!code || !deps.findDamage) return new Map();
  const inputs = misses
    .flatMap(({ rollout }) => rollout.transcript.map((step) => (step.type === "tool" ? step.input : "")))
    .join("\n");
  const candidates = [...skill.files].filter(
    ([path, { content }]) => levelOf(path) !== "markdown" && levelOf(path) !== "test" && isText(content),
  );
  const used = candidates.filter(([path]) => inputs.includes(posix.basename(path))).map(([path]) => path);
  const sources = used.map((path) => textOf(skill.files, path)).join("\n");
  const involved = candidates.filter(
    ([path]) => used.includes(path) || sources.includes(posix.parse(path).name),
  );
  return new Map(involved.filter(([path]) => (levelOf(path) === "config" ? code.config : code.scripts)));
}

async function markdownIdeas(search: Search, failures: string): Promise<Idea[]> {
  const { skill, settings } = search;
  const reply = await search.ask(reflectPrompt(skill, settings.markdown?.focusAreas ?? [], failures));
  return (reply?.lessons ?? []).map(({ lesson, replaces, ...idea }) => ({
    ...idea,
    shape(others, removes) {
      const passage = replaces?.trim().replace(/^([-*]|\d+\.) /, "") ?? removes[0]?.edit.replaces ?? "";
      // A lesson takes the place of a sentence or two, never of a heading or a code block.
      const anchored =
        passage.length <= longestAnchor &&
        !/^#|```/m.test(passage) &&
        isAnchor(skill, skill.entry, passage, others);
      const edit = { file: skill.entry, replaces: anchored ? passage : null, with: oneLine(lesson) };
      if (lesson.length <= longestInline) return { text: edit.with, edit };
      const path = referencePath(skill, idea.cause, others);
      const opening = /^.{0,200}?(?:[.!?:](?=\s|$)|$)/m.exec(lesson.trim())?.[0] ?? "";
      return {
        text: edit.with,
        edit: { ...edit, with: `${opening} Read \`${path}\` for the details.`.trim() },
        reference: { path, content: lesson },
      };
    },
  }));
}

async function codeIdeas(search: Search, failures: string, files: FileTree): Promise<Idea[]> {
  const reply = await search.ask(codePrompt(files, search.settings.code?.focusAreas ?? [], failures));
  return (reply?.patches ?? []).map(({ summary, file, passage, replacement, ...idea }) => ({
    ...idea,
    shape: () => ({
      text: `${file}: ${oneLine(summary)}`,
      edit: { file, replaces: passage, with: replacement },
    }),
  }));
}

/** Reflects once on all the failures. An idea that fails a guard is turned down before it costs a rollout. */
export async function propose(
  search: Search,
  domain: Domain,
  all: readonly Miss[],
  contrast: (miss: Miss) => ScoredRollout | undefined = () => undefined,
): Promise<Proposal[]> {
  const misses = all.slice(0, mostFailuresShown);
  const failures = showExperiences(search, domain) + showMisses(misses, contrast);
  const files = domain === "code" ? filesAtFault(search, misses) : undefined;
  const ideas = await (files ? codeIdeas(search, failures, files) : markdownIdeas(search, failures));

  const proposals: Proposal[] = [];
  for (const idea of ideas) {
    const free = search.library.filter(
      (lesson) => !proposals.some(({ removes }) => removes.includes(lesson)),
    );
    const removes = free.filter((lesson) => lesson.domain === domain && idea.supersedes.includes(lesson.id));
    const targets = unique(idea.failures).flatMap((number) => misses[number - 1] ?? []);
    const taskIds = unique([
      ...removes.flatMap((lesson) => lesson.taskIds),
      ...targets.map(({ task }) => task.id),
    ]);
    // A lesson that another proposal supersedes comes back if that one fails, so its passage stays taken.
    const others = [...search.library, ...proposals.map(({ lesson }) => lesson)].filter(
      (lesson) => !removes.includes(lesson),
    );
    const lesson = {
      id: search.nextId(),
      domain,
      ...idea.shape(others, removes),
      failure: oneLine(idea.cause),
      taskIds,
      evidence: "",
    };
    let operation: LibraryOperation = (["add", "modify"] as const)[removes.length] ?? "merge";
    if (lesson.text === "" && removes.length > 0) {
      operation = "delete";
      lesson.text = removes.map(({ text }) => text).join(" ");
    }
    const proposal = { operation, lesson, removes, targets };
    const refusal = await refuse(search, proposal, {
      library: withProposals(search.library, [...proposals, proposal]),
      others,
      files,
    });
    if (refusal) search.log(operation, lesson, false, refusal);
    else proposals.push(proposal);
  }
  return proposals;
}
