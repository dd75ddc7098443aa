import { type Arm, count, type Failure } from "@skills-coach/core";
import { decide } from "@skills-coach/evaluator";
import { analyzeFailures, repairSkill } from "@skills-coach/failure-analyzer";
import { rejectedSteps } from "@skills-coach/grpo-optimizer";
import { type Run, remember } from "@skills-coach/run-manager";
import { changesBetween, hashSkill } from "@skills-coach/skill-files";
import { taskText } from "@skills-coach/task-sampler";
import type { StoredChange } from "./changes.js";
import { repairSettings } from "./config/settings.js";
import { type Learning, learn, noLearning } from "./learn.js";
import type { CoachOptions } from "./options.js";
import type { Preparation } from "./prepare.js";
import type { Session } from "./session.js";

function leaveMemory(
  { skill, memory }: Preparation,
  { optimization, gate, tuning, train }: Learning,
  { runsDir, run }: { runsDir: string; run: string },
): void {
  if (!optimization && tuning.used.length === 0) return;
  const { lessons = [], steps = [], method } = optimization ?? {};
  const lost = gate?.verdict === "worse" || (gate?.verdict === "inconclusive" && gate.gain < 0);
  const disproven = lost
    ? lessons.map(({ domain, text }) => ({ domain, text, reason: "It did not hold on unseen tasks." }))
    : [];
  const searched = method !== undefined && method !== "shorter";
  const standing = lost ? [] : lessons;
  remember(runsDir, skill.dir, {
    run,
    skillHash: hashSkill(skill),
    lessons: searched ? standing : memory.lessons,
    rejected: [...rejectedSteps(steps), ...disproven].map(({ domain, text, reason }) => ({
      domain,
      text,
      reason,
    })),
    spent: [
      ...tuning.used,
      ...(optimization ? train : []),
      ...(gate?.tasks.map(({ task }) => task) ?? []),
    ].map(taskText),
  });
}

/** Repairs, learns and decides. What comes back is everything that was found, and the skill as it is to be kept. */
export async function improve(
  context: { preparation: Preparation; session: Session; run: Run },
  options: CoachOptions,
) {
  const { preparation, session } = context;
  const { skill, commands, inspect, capabilities } = preparation;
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
  const learning = repaired.stopped
    ? noLearning(repaired.skill, repaired.stopped)
    : await learn(repaired.skill, context, options);
  leaveMemory(preparation, learning, {
    runsDir: session.runsDir,
    run: `${session.pool.id} ${context.run.record.id}`,
  });
  const { tuning, optimization } = learning;
  const withLessons = optimization?.skill ?? tuning.skill;
  const decision = decide({
    ...repaired,
    ...learning,
    description: tuning.gate,
    sizes: [tuning.skill.body.length, withLessons.body.length],
  });
  const keepsLessons = decision.keep === "lessons" || decision.keep === "unproven lessons";

  const changes: StoredChange[] = repaired.repairs.flatMap(({ id, problem, change, evidence }) => {
    const files = repaired.changes.get(id);
    return files ? [{ id, kind: "repair" as const, summary: `${problem} ${change}`, evidence, files }] : [];
  });
  if (tuning.gate?.verdict === "better") {
    const files = changesBetween(repaired.skill, tuning.skill);
    changes.push({
      id: "D1",
      kind: "description",
      summary: `New description: ${tuning.skill.description}`,
      evidence: tuning.gate.reason,
      files,
    });
  }
  for (const lesson of keepsLessons ? (optimization?.lessons ?? []) : []) {
    changes.push({
      id: lesson.id,
      kind: optimization?.method === "shorter" ? "cut" : "lesson",
      summary: lesson.text,
      evidence: lesson.evidence,
      lesson,
    });
  }

  const agentFailures = (arm: Arm): Failure[] =>
    analyzeFailures({ skill: tuning.skill, capabilities, findings: [], attempts: learning.attempts[arm] });
  const failures = {
    baseline: [...repaired.failures.baseline, ...agentFailures("baseline")],
    candidate: [...repaired.failures.candidate, ...agentFailures(keepsLessons ? "candidate" : "baseline")],
  };
  return {
    repaired,
    learning,
    decision,
    failures,
    changes,
    withLessons,
    final: keepsLessons ? withLessons : tuning.skill,
  };
}
