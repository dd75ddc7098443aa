import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  type Check,
  type Harness,
  type Inventory,
  type InventorySession,
  isInnerPath,
  messageOf,
  type StageContext,
  unique,
  words,
} from "@skills-coach/core";
import { decode, ignoredIn, isText } from "@skills-coach/skill-files";
import { type Catalogue, catalogueOf } from "./catalogue.js";
import { cleaned, excerpt } from "./excerpt.js";
import { failureChecks } from "./failure-checks.js";
import { isInside } from "./projects.js";
import { replay } from "./scan.js";
import { largestInput, type Turn, turnSplitter } from "./turns.js";

interface DraftCase {
  id: string;
  prompt: string;
  files: { path: string; content: string }[];
  checks: Check[];
  expectations: string[];
  /** For the person who reviews it. No eval reads these two. */
  source: object;
  review: string[];
}

/** Drafts for one skill, or with `skill` missing for failures where no skill was at work. */
export interface DraftSuite {
  skill?: string;
  evals: DraftCase[];
  triggers: Record<"should_trigger" | "should_not_trigger", { id: string; prompt: string; source: string }[]>;
}

interface Project {
  repo: string;
  isIgnored(path: string): boolean;
}

const mostCases = 40;
const longestPrompt = 6000;
const privateFile =
  /(?:^|\/)(?:\.[^/]*|skills)\/|(?:^|\/)\.|SKILL\.md$|secret|credential|\.(?:pem|key|env)$/i;

/** The files that the request and the commands name, as the agent read them or else as they are now. */
function inputsOf(turn: Turn, named: string, { repo, isIgnored }: Project) {
  const files: DraftCase["files"] = [];
  const review: string[] = [];
  for (const path of unique([...(named.match(/[\w@./-]{1,200}\.\w{1,8}\b/g) ?? []), ...turn.read.keys()])) {
    if (files.length >= 8 || !isInnerPath(path) || privateFile.test(path) || cleaned(path) !== path) continue;
    if (isIgnored(path)) continue;
    const logged = turn.read.get(path);
    const content = logged ?? (turn.written.has(path) ? undefined : textInRepo(repo, path));
    if (content === undefined) continue;
    files.push({ path, content: cleaned(content) });
    if (logged === undefined)
      review.push(`${path} is as it is today, which may differ from the day of the session.`);
  }
  return { files, review };
}

function textInRepo(repo: string, path: string): string | undefined {
  try {
    const file = join(repo, path);
    const stats = statSync(file);
    const content = stats.isFile() && stats.size < largestInput && isInside(repo, file) && readFileSync(file);
    return content && isText(content) ? decode(content) : undefined;
  } catch {
    return undefined;
  }
}

function caseOf(
  turn: Turn,
  { meta, harness }: InventorySession,
  project: Project,
  catalogue: Catalogue,
): Omit<DraftCase, "id"> | undefined {
  const clean = (text: string) => cleaned(meta.cwd ? text.replaceAll(`${meta.cwd}/`, "") : text);
  const failure = failureChecks(turn, clean);
  if (!failure && !turn.correction) return;
  const leansOnEarlier = turn.earlier !== undefined && words(turn.request).length < 5;
  const asked = leansOnEarlier ? `${turn.earlier}\n\n${turn.request}` : turn.request;
  const prompt = excerpt(clean(asked), longestPrompt).replace(/^[/$]([\w:-]+)/, (whole, name) => {
    return catalogue.find(name) ? `Use the ${catalogue.find(name)} skill.` : whole;
  });
  const correction = turn.correction && excerpt(clean(turn.correction), 600);
  const { files, review } = inputsOf(turn, `${prompt} ${failure?.evidence.command ?? ""}`, project);
  if (turn.earlier !== undefined)
    review.push("The request came in the middle of a session. Add what it takes for granted.");
  if (correction) review.push("Reword the expectation so that it states the rule behind the correction.");
  if (JSON.stringify([prompt, files]).includes("[REDACTED:"))
    review.push("A secret was removed. Put a stand-in in its place.");
  const expectations = [
    failure?.expectation,
    correction && `The work leaves no cause for this objection: ${correction}`,
  ];
  return {
    prompt,
    files,
    checks: failure?.checks ?? [],
    expectations: expectations.flatMap((sentence) => sentence || []),
    source: { harness, session: meta.id, ...failure?.evidence, correction },
    review,
  };
}

const isTelling = ({ stats, signals, missed, skills_used }: InventorySession) =>
  stats.error_outputs + signals.corrections + missed.length + skills_used.length > 0;

/** Reads the inventory's logs again, newest first, and drafts a case from each failure and each missed skill. */
export async function draftCases(
  inventory: Inventory,
  { onEvent, signal }: StageContext = {},
): Promise<DraftSuite[]> {
  const catalogue = catalogueOf(inventory.skills);
  const { repo } = inventory;
  const project = { repo, isIgnored: existsSync(repo) ? ignoredIn(repo) : () => false };
  const suites = new Map<string | undefined, DraftSuite>();
  /** Requests that went well, by the skill that they loaded, to keep a new description from losing or taking them. */
  const controls = new Map<string, { skill?: string; source: string }>();

  function suiteOf(skill?: string): DraftSuite {
    const suite = suites.get(skill) ?? {
      skill,
      evals: [],
      triggers: { should_trigger: [], should_not_trigger: [] },
    };
    suites.set(skill, suite);
    return suite;
  }

  function add<Item extends { prompt: string }>(
    list: (Item & { id: string })[],
    kind: string,
    item: Item,
  ): void {
    if (list.length >= mostCases || list.some(({ prompt }) => prompt === item.prompt)) return;
    list.push({ id: `${kind}-${list.length + 1}`, ...item });
  }

  function take(turn: Turn, session: InventorySession): void {
    const skill = turn.missed ?? turn.skill;
    const isFull = suites.get(skill)?.evals.length === mostCases;
    const draft = !isFull && caseOf(turn, session, project, catalogue);
    if (draft) add(suiteOf(skill).evals, "retro", draft);
    const source = session.meta.id;
    const prompt = () => excerpt(turn.request, longestPrompt);
    if (turn.missed && session.subagent_skills.includes(turn.missed)) return;
    if (turn.missed)
      add(suiteOf(turn.missed).triggers.should_trigger, "missed", { prompt: prompt(), source });
    else if (
      controls.size < 500 &&
      (turn.triggered || (!turn.skill && !turn.earlier && !turn.request.startsWith("/")))
    ) {
      controls.set(prompt(), { skill: turn.skill, source });
    }
  }

  for (const session of [...inventory.sessions, ...inventory.other_sessions]) {
    signal?.throwIfAborted();
    if (session.meta.parent_id || !(isTelling(session) || session.sampled)) continue;
    const { file, meta, inherited_events } = session;
    const splitter = turnSplitter(catalogue, (turn) => take(turn, session));
    const log = {
      file,
      harness: session.harness as Harness,
      session: file.endsWith(".sqlite") ? meta.id : undefined,
    };
    try {
      await replay(log, inherited_events, splitter);
      splitter.finish();
    } catch (error) {
      onEvent?.({ type: "notice", message: `Skipped ${file}: ${messageOf(error)}` });
    }
  }

  for (const { skill, triggers } of suites.values()) {
    if (triggers.should_trigger.length === 0) continue;
    const wanted = Math.max(3, triggers.should_trigger.length);
    const pick = (own: boolean) =>
      [...controls].filter(([, control]) => (control.skill === skill) === own).slice(0, wanted);
    for (const [prompt, { source }] of pick(true)) add(triggers.should_trigger, "loaded", { prompt, source });
    for (const [prompt, { source }] of pick(false))
      add(triggers.should_not_trigger, "other", { prompt, source });
  }
  return [...suites.values()];
}
