import {
  type Arms,
  CoachError,
  type Edit,
  type ExactComparison,
  type Failure,
  isCoachError,
  type Model,
  type Repair,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import {
  applyEdits,
  changesBetween,
  diffTrees,
  type FileChange,
  levelOf,
  locate,
} from "@skills-coach/skill-files";
import { findDamage, findTestDamage } from "./damage.js";
import { compareExaminations, type Examination, type Examiner, examine } from "./examine.js";
import { needsAgentTasks } from "./prose.js";
import { type Proposal, prove } from "./prove.js";
import { repairPrompt } from "./repair-prompt.js";
import { slowScripts } from "./speed.js";

export interface RepairSettings {
  /** How many times to fix, test and analyze again. */
  rounds: number;
  /** What a model may edit besides Markdown. */
  code: boolean;
  config: boolean;
  codeFocus: readonly string[];
  /** Whether a model may make a script survive probes, and make a slow one faster. */
  harden: boolean;
  speedUp: boolean;
}

export interface RepairOutcome {
  /** With the proven repairs only. */
  skill: Skill;
  repairs: Repair[];
  /** What each repair that was not turned down changes, by its id. */
  changes: Map<string, FileChange[]>;
  exact: ExactComparison[];
  failures: Arms<Failure[]>;
  /** The same two, with the repairs that need agent tasks made as well. */
  withProse: Pick<RepairOutcome, "exact" | "failures">;
  /** Set when the model failed or the budget ran out. The repairs until then stand. */
  stopped: string | null;
}

/** A model's repair as it was written, so that its passages can be found again in a later version. */
interface Draft extends Omit<Proposal, "edits"> {
  edits: { file: string; passage: string; replacement: string }[];
}

const modelRepairsPerRound = 8;

/** An unexplained exit code or a long wait may be by design, and "repairing" it would break the script. */
const leftAlone: Failure["category"][] = ["cannot_run_here", "unknown", "timeout"];

function checkAllowed(file: string, settings: RepairSettings): void {
  const level = levelOf(file);
  if (level === "markdown") return;
  if (level === "test") throw new CoachError("input", `Can't edit ${file}: tests are checks.`);
  if (!settings[level])
    throw new CoachError("input", `Can't edit ${file}: the ${level} level is turned off.`);
}

/** Runs the exact checks, repairs what fails, and keeps each repair that the checks then prove. */
export async function repairSkill(
  input: { skill: Skill; tasks: readonly Task[]; settings: RepairSettings },
  deps: { model: Model | null } & Examiner,
): Promise<RepairOutcome> {
  const { tasks, settings } = input;
  const original = await examine(input.skill, tasks, deps);
  const repairs: Repair[] = [];
  const changes = new Map<string, FileChange[]>();
  let current = original;
  let round = 1;
  /** Repairs that need agent tasks are made last, so that no proven repair builds on one. */
  const postponed: Draft[] = [];
  let provenOnly: Examination | undefined;

  function record(
    { by, change, failure }: Omit<Proposal, "edits">,
    outcome: Pick<Repair, "proven" | "evidence" | "diff" | "needsTasks" | "suggested">,
  ): void {
    repairs.push({ id: `R${repairs.length + 1}`, by, round, problem: failure.rootCause, change, ...outcome });
    if (outcome.proven) deps.onEvent?.({ type: "note", message: `Repaired: ${failure.rootCause}` });
  }

  /** Tries a batch at once, and halves it on any failure to find the one at fault. Returns all that hold. */
  async function admit(
    base: Examination,
    held: Proposal[],
    batch: Proposal[],
    draft?: Draft,
  ): Promise<Proposal[]> {
    const edited = (proposals: Proposal[]) =>
      applyEdits(
        base.skill,
        proposals.flatMap(({ edits }) => edits),
      );
    const diffOf = (proposal: Proposal) => diffTrees(base.skill.files, edited([proposal]).files);
    const [first, second] = batch;
    if (!first) return held;
    let refusal: string | undefined;
    let diff = "";
    try {
      diff = diffOf(first);
      const after = await examine(edited([...held, ...batch]), tasks, deps, current);
      const proofs = [];
      refusal = findDamage(tasks, current, after);
      if (first.by === "model") refusal ??= await findTestDamage(current, after, deps);
      for (const proposal of refusal ? [] : batch)
        proofs.push({ proposal, ...(await prove(proposal, current, after, deps)) });
      refusal ??= proofs.find(({ standing }) => standing === "refuted")?.evidence;
      if (!refusal && draft && !provenOnly && needsAgentTasks(draft.failure, current, after)) {
        postponed.push(draft);
        return held;
      }
      if (!refusal) {
        const unbacked = provenOnly ? [] : proofs.filter(({ standing }) => standing === "unbacked");
        for (const { proposal, evidence } of unbacked.length > 0 ? unbacked : proofs) {
          const kind = unbacked.length > 0 ? { suggested: true } : provenOnly && { needsTasks: true };
          record(proposal, { proven: !kind, ...kind, evidence, diff: diffOf(proposal) });
          changes.set(`R${repairs.length}`, changesBetween(base.skill, edited([proposal])));
        }
        // The others have to hold without the suggestions.
        const rest = batch.filter((proposal) => !unbacked.some((item) => item.proposal === proposal));
        if (unbacked.length > 0) return await admit(base, held, rest);
        current = after;
        return [...held, ...batch];
      }
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      refusal = error.message;
    }
    if (!second) {
      record(first, { proven: false, evidence: refusal, diff });
      return held;
    }
    const half = Math.ceil(batch.length / 2);
    return admit(base, await admit(base, held, batch.slice(0, half)), batch.slice(half));
  }

  const refused = (failure: Failure) =>
    repairs.filter(({ proven, problem }) => !proven && problem === failure.rootCause);
  const isSuggested = (failure: Failure) => refused(failure).some(({ suggested }) => suggested);
  const hasRuleRepair = (failure: Failure) =>
    Boolean(failure.finding?.edits.length) && refused(failure).length === 0;

  async function repairByModel(model: Model, failure: Failure): Promise<void> {
    const earlier = refused(failure).map(({ change, evidence }) => `${change} ${evidence}`);
    const prompt = repairPrompt(failure, current, { codeFocus: settings.codeFocus, earlier });
    const reply = await ask(model, prompt, { temperature: 0, signal: deps.signal });
    await tryDraft({ by: "model", change: reply?.change ?? "None.", failure, edits: reply?.edits ?? [] });
  }

  async function tryDraft(draft: Draft): Promise<void> {
    try {
      if (draft.edits.length === 0) throw new CoachError("input", "The model proposed no edit.");
      const edits = draft.edits.map(({ file, passage, replacement: text }): Edit => {
        checkAllowed(file, settings);
        if (!current.skill.files.has(file) && passage === "") return { type: "write", file, text };
        return {
          type: "splice",
          file,
          text,
          ...(passage === "" ? { start: 0, end: 0 } : locate(current.skill, file, passage)),
        };
      });
      await admit(current, [], [{ ...draft, edits }], draft);
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      record(draft, { proven: false, evidence: error.message, diff: "" });
    }
  }

  async function repairTheRest(model: Model): Promise<void> {
    const isProbe = (id: string) => tasks.some((task) => task.id === id && task.origin === "probe");
    const isWanted = ({ category, taskIds }: Failure) =>
      !leftAlone.includes(category) && (settings.harden || !isProbe(taskIds[0] ?? ""));
    const identity = ({ finding, taskIds, rootCause }: Failure) =>
      finding ? finding.subject + rootCause : taskIds.join();
    const tried = new Set(postponed.map(({ failure }) => identity(failure)));
    for (let left = modelRepairsPerRound; left > 0; left--) {
      // Each repair may remove other failures too, so the next is chosen afresh.
      const next = current.failures.find(
        (item) => isWanted(item) && !hasRuleRepair(item) && !isSuggested(item) && !tried.has(identity(item)),
      );
      if (!next) return;
      tried.add(identity(next));
      await repairByModel(model, next);
    }
  }

  let stopped: string | null = null;
  try {
    for (; round <= settings.rounds; round++) {
      const byRule = current.failures.filter(hasRuleRepair).map(
        (failure): Proposal => ({
          by: "rule",
          change: failure.fix,
          failure,
          edits: failure.finding?.edits ?? [],
        }),
      );
      await admit(current, [], byRule);
      if (deps.model) await repairTheRest(deps.model);
    }
    round--;
    if (deps.model && settings.speedUp && round > 0) {
      for (const failure of slowScripts(current)) await repairByModel(deps.model, failure);
    }
    provenOnly = current;
    for (const draft of postponed) await tryDraft(draft);
  } catch (error) {
    if (!isCoachError(error, "outage", "model", "budget")) throw error;
    stopped = error.message;
  }
  const checked = (last: Examination) => ({
    exact: compareExaminations(tasks, original, last),
    failures: { baseline: original.failures, candidate: last.failures },
  });
  provenOnly ??= current;
  const open = provenOnly.failures.map(({ rootCause }) => rootCause);
  return {
    ...checked(provenOnly),
    skill: provenOnly.skill,
    repairs: repairs.filter(({ suggested, problem }) => !suggested || open.includes(problem)),
    changes,
    withProse: checked(current),
    stopped,
  };
}
