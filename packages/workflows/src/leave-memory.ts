import { leadOf } from "@skills-coach/evaluator";
import { rejectedSteps } from "@skills-coach/grpo-optimizer";
import { remember, type TestKind } from "@skills-coach/run-manager";
import { hashSkill } from "@skills-coach/skill-files";
import { taskText } from "@skills-coach/task-sampler";
import type { Learning, RunContext } from "./learn.js";

/** Only lessons that were shown to do harm are banned. Those that were merely behind are not carried over. */
export function leaveMemory({ preparation, session, run }: RunContext, learning: Learning): void {
  const { skill, memory } = preparation;
  const { optimization, gate, tuning, train } = learning;
  if (!optimization && !gate && tuning.used.length === 0) return;
  const { lessons = [], steps = [], method } = optimization ?? {};
  // Beside a repair of prose, the harm may be the repair's.
  const isHarmful = gate?.verdict === "worse" && learning.revision.repairIds.length === 0;
  const disproven = isHarmful
    ? lessons.map(({ domain, text }) => ({ domain, text, reason: "It did harm on unseen tasks." }))
    : [];
  const isBehind = gate?.verdict === "worse" || (gate?.verdict === "inconclusive" && leadOf(gate) < 0);
  const standing = isBehind ? [] : lessons;
  const searched = method !== undefined && method !== "shorter";
  const tested: TestKind[] = [];
  if (gate?.verdict) tested.push("instructions");
  if (tuning.gate?.verdict) tested.push("description");
  const judgedOn = gate?.tasks.filter(({ scores }) => scores).map(({ task }) => task) ?? [];
  remember(session.runsDir, skill.dir, {
    run: `${session.pool.id} ${run.record.id}`,
    skillHash: hashSkill(skill),
    lessons: searched ? standing : memory.lessons,
    rejected: [...rejectedSteps(steps), ...disproven].map(({ domain, text, reason }) => ({
      domain,
      text,
      reason,
    })),
    spent: [...tuning.used, ...(optimization ? train : []), ...judgedOn].map(taskText),
    tested,
  });
}
