import {
  type ArmScore,
  type CoachResult,
  count,
  type ExactStatus,
  type Failure,
  type GatePlan,
  type GateResult,
  type MetricChange,
  percent,
  type Repair,
  type SearchStep,
  type Spend,
  totalTokens,
  unique,
  type Verdict,
} from "@skills-coach/core";

export function verdictTitle(verdict: Verdict | null): string {
  const titles = { better: "Better", worse: "Worse", inconclusive: "Not proven", unchanged: "Unchanged" };
  return verdict ? titles[verdict] : "No verdict";
}

export const statusWords: Record<ExactStatus, string> = {
  passed: "passes",
  failed: "fails",
  blocked: "can't run here",
};

export function armNames({ basis, repairs }: Pick<CoachResult, "basis" | "repairs">) {
  if (basis === "held-out trigger cases")
    return { baseline: "Old description", candidate: "New description" };
  if (basis === "exact checks") return { baseline: "Original", candidate: "After repairs" };
  return {
    baseline: repairs.some(({ proven, needsTasks }) => proven && !needsTasks) ? "Repaired" : "Original",
    candidate: "Optimized",
  };
}

export function withInterval({ score, interval }: ArmScore): string {
  return interval ? `${percent(score)} (${percent(interval[0])} to ${percent(interval[1])})` : percent(score);
}

export function points(difference: number): string {
  const rounded = Math.round(difference * 100);
  return rounded === 0 ? "0" : `${rounded > 0 ? "+" : "−"}${Math.abs(rounded)}`;
}

export function dollars(amount: number | null): string {
  if (amount === null) return "price unknown";
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 3 : 2)}`;
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return ms < 9950 ? `${(ms / 1000).toFixed(1)} s` : `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function spending({ rollouts, errors, usage }: Spend): string {
  const parts = [
    count(rollouts, "agent rollout"),
    count(totalTokens(usage), "token"),
    dollars(usage.costUsd),
  ];
  return [...parts, ...(errors > 0 ? [count(errors, "error")] : [])].join(", ");
}

export function metricValue(metric: MetricChange["metric"], value: number | null): string {
  if (value === null) return "none";
  if (metric === "duration") return duration(value * 1000);
  if (metric === "iterations") return String(value);
  return metric === "improvement" ? points(value) : percent(value);
}

export function method({ models, sandbox }: CoachResult): string {
  const confinement =
    sandbox === "none" ? "Commands ran with no sandbox." : `Commands ran in the ${sandbox} sandbox.`;
  const who = models
    ? `${models.model} wrote, reflected and judged; the ${models.agent} agent did the tasks on ${models.agentModel}.`
    : "No model took part: the tasks are the skill's documented commands and boundary probes, and the repairs come from rules.";
  return sandbox ? `${who} ${confinement}` : who;
}

export function describeGatePlan(plan: GatePlan): string {
  const { tasks, trials, mostRollouts, fewestTasks, level, margin, detectableGain } = plan;
  if (detectableGain === null)
    return `The gate can run only ${count(tasks, "sealed task")} and a proof takes ${fewestTasks}, so an edit can at best be offered as unproven. Add cases to evals/evals.json, or raise the cap.`;
  const size = `The gate runs up to ${count(tasks, "sealed task")} × ${count(trials, "trial")} (${count(mostRollouts, "rollout")}).`;
  const power = margin
    ? `It has to rule out a loss of ${count(Math.round(margin * 100), "point")}`
    : `It can detect a gain of about ${count(Math.round(detectableGain * 100), "point")} four times in five`;
  return `${size} ${power}, with at most a ${Number((level * 100).toPrecision(2))}% chance of a false "better".`;
}

export function repairOutcome({ proven, needsTasks, suggested }: Repair): string {
  if (suggested) return "suggested";
  // The gate judges all edits of prose together, so none of them is proven by itself.
  if (needsTasks) return proven ? "kept" : "not proven";
  return proven ? "proven" : "turned down";
}

export function gateDetails({ gain, gainInterval: [low, high], judgedShare, tasks }: GateResult): string {
  const down = tasks.filter(({ scores }) => scores && scores.candidate < scores.baseline).length;
  const up = tasks.filter(({ scores }) => scores && scores.candidate > scores.baseline).length;
  return `The difference is ${points(gain)} points (95% interval ${points(low)} to ${points(high)}). ${count(up, "task")} got better and ${down} got worse. A judge decided ${percent(judgedShare)} of the score.`;
}

export function stepOutcome({ action, kept }: SearchStep): string {
  if (action === "skip") return "skipped";
  if (!kept) return "turned down";
  return { add: "added", modify: "modified", merge: "merged", delete: "deleted", cut: "cut" }[action];
}

export const isObstacle = ({ category }: Failure) => category === "cannot_run_here";

const unprovenNames = {
  description: "the new description",
  repairs: "the repairs of the text",
  lessons: "the lessons",
};

export function nextSteps(result: CoachResult): { text: string; command?: string }[] {
  const { keep, applyCommand: command, failures, models, stopped, verdict, unproven } = result;
  const offered = unproven.map((kind) => unprovenNames[kind]).join(" and ");
  const steps: { text: string; command?: string }[] = [];
  const open = failures.candidate.filter((failure) => !isObstacle(failure));
  if (stopped)
    steps.push({
      text: `Remove what stopped the run, and give the same command again with --resume ${result.runId}.`,
    });
  if (keep && verdict !== "better")
    steps.push({
      text: `Not proven: ${offered}. Add cases and run again, or take that at your own risk:`,
      command,
    });
  else if (keep) steps.push({ text: "Read the diff, then write it to your skill:", command });
  if (verdict === "better" && unproven.length > 0)
    steps.push({
      text: `Not proven, and left out: ${offered}. To take that too, at your own risk:`,
      command: `${command} --with-unproven`,
    });
  const suggestions = result.repairs.filter(({ suggested }) => suggested);
  if (suggestions.length > 0)
    steps.push({
      text: `${count(suggestions.length, "repair is", "repairs are")} suggested in the report, and not made, for lack of proof. To choose:`,
      command: `${command} --pick`,
    });
  if (verdict === "worse")
    steps.push({ text: "Keep your instructions as they are. The edits to them were discarded." });
  for (const { fault, cause, taskIds } of result.optimization?.disputes ?? []) {
    const blamed = fault === "check" ? "a wrong check" : "the environment";
    steps.push({
      text: `Look at ${taskIds.join(", ")}. The model puts the failure down to ${blamed}: ${cause}`,
    });
  }
  if (open.length > 0)
    steps.push({
      text: `Look at the ${count(open.length, "cause")} of failure that the report lists as still open.`,
    });
  const obstacles = unique(
    failures.candidate.filter(isObstacle).map(({ rootCause, fix }) => `${rootCause} ${fix}`),
  );
  for (const obstacle of obstacles.slice(0, 3)) steps.push({ text: `A command can't run here. ${obstacle}` });
  if (!models)
    steps.push({
      text: "To test how an agent does with the skill, and to learn lessons, name a model with --model.",
    });
  return steps.length > 0 ? steps : [{ text: "Nothing. To look harder, add cases to evals/evals.json." }];
}
