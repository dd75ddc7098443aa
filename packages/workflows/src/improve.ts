import { type Arm, count, estimateTokens, type Failure, type Repair, type Skill } from "@skills-coach/core";
import { decide } from "@skills-coach/evaluator";
import { analyzeFailures, type RepairOutcome, repairSkill } from "@skills-coach/failure-analyzer";
import { applyEdits, changesBetween, rebaseChange } from "@skills-coach/skill-files";
import type { StoredChange } from "./changes.js";
import { repairSettings } from "./config/settings.js";
import { type Learning, learn, type RunContext } from "./learn.js";
import { leaveMemory } from "./leave-memory.js";
import type { CoachOptions } from "./options.js";
import { judgedRepairs } from "./prose-repairs.js";

/** Which of the two things that are judged on agent tasks a copy holds, beside the exactly proven repairs. */
interface Contents {
  description: boolean;
  instructions: boolean;
}

function assemble({ tuning, revision, optimization }: Learning, contents: Contents): Skill {
  const skill = contents.instructions ? (optimization?.skill ?? revision.skill) : tuning.skill;
  if (!contents.description) return skill;
  return applyEdits(skill, rebaseChange(skill, changesBetween(tuning.skill, tuning.candidate)) ?? []);
}

const storedRepair =
  ({ changes }: RepairOutcome) =>
  ({ id, problem, change, evidence }: Repair): StoredChange => ({
    id,
    kind: "repair",
    summary: `${problem} ${change}`,
    evidence,
    files: changes.get(id),
  });

function listChanges(
  repaired: RepairOutcome,
  { tuning, revision, optimization }: Learning,
  contents: Contents,
): StoredChange[] {
  const ofRepair = storedRepair(repaired);
  const changes = repaired.repairs.filter(({ proven, needsTasks }) => proven && !needsTasks).map(ofRepair);
  if (contents.description && tuning.gate) {
    changes.push({
      id: "D1",
      kind: "description",
      summary: `New description: ${tuning.candidate.description}`,
      evidence: tuning.gate.reason,
      files: changesBetween(repaired.skill, tuning.candidate),
    });
  }
  if (!contents.instructions) return changes;
  changes.push(...repaired.repairs.filter(({ id }) => revision.repairIds.includes(id)).map(ofRepair));
  for (const lesson of optimization?.lessons ?? []) {
    const kind = optimization?.method === "shorter" ? "cut" : "lesson";
    changes.push({ id: lesson.id, kind, summary: lesson.text, evidence: lesson.evidence, lesson });
  }
  return changes;
}

/** Repairs, learns and decides. What comes back is everything that was found, and the skill as it is to be kept. */
export async function improve(context: RunContext, options: CoachOptions) {
  const { preparation, session } = context;
  const { skill, commands, inspect, capabilities, models } = preparation;
  const { config, signal, onEvent } = options;
  const found = `${count(capabilities.scripts.length, "script")}, ${count(commands.length, "command and probe", "commands and probes")}`;
  onEvent?.({ type: "stage", title: `Checking and repairing ${skill.name}: ${found}` });
  const repaired = await repairSkill(
    { skill, tasks: commands, settings: repairSettings(config) },
    {
      model: config.auto_fix.use_llm_for_fixes ? session.model : null,
      inspect,
      rollout: session.testing,
      signal,
      onEvent,
    },
  );
  const learning = await learn(repaired, context, options);
  leaveMemory(context, learning);

  const { tuning, revision, optimization, gate } = learning;
  const repairs = judgedRepairs(repaired.repairs, revision, gate);
  const everything = assemble(learning, { description: true, instructions: true });
  const decision = decide({
    repairs,
    exact: repaired.exact,
    optimization,
    description: tuning.gate,
    sizes: [estimateTokens(tuning.skill.body), estimateTokens(everything.body)],
    gate,
    stopped: learning.stopped,
    training: models ? { ...models, tasks: learning.train } : undefined,
  });

  const proven = { description: tuning.gate?.verdict === "better", instructions: gate?.verdict === "better" };
  const offered = {
    description: proven.description || decision.unproven.includes("description"),
    instructions: proven.instructions || decision.unproven.some((kind) => kind !== "description"),
  };
  // A copy that is called better holds nothing unproven.
  const kept = decision.verdict === "better" ? proven : offered;
  const checked = kept.instructions ? repaired.withProse : repaired;
  const agentFailures = (arm: Arm): Failure[] =>
    analyzeFailures({ skill: tuning.skill, capabilities, findings: [], attempts: learning.attempts[arm] });
  return {
    learning,
    decision,
    repairs,
    exact: checked.exact,
    failures: {
      baseline: [...checked.failures.baseline, ...agentFailures("baseline")],
      candidate: [
        ...checked.failures.candidate,
        ...agentFailures(kept.instructions ? "candidate" : "baseline"),
      ],
    },
    changes: listChanges({ ...repaired, repairs }, learning, kept),
    suggestions: repairs.filter(({ suggested }) => suggested).map(storedRepair(repaired)),
    final: assemble(learning, kept),
    /** With the unproven changes too, when `final` leaves some out. */
    withUnproven: kept === proven && decision.unproven.length > 0 ? assemble(learning, offered) : null,
    everything,
  };
}
