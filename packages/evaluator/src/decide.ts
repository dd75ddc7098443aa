import {
  type Arm,
  type ArmScore,
  type Arms,
  count,
  type Decision,
  digits,
  type ExactComparison,
  type GateResult,
  mean,
  type Optimization,
  type Repair,
  type Task,
} from "@skills-coach/core";
import { isAuthored, leadOf } from "./authored.js";
import { caveats, selectionWarning } from "./caveats.js";

interface Evidence {
  repairs: readonly Repair[];
  exact: readonly ExactComparison[];
  /** Null when no model took part. */
  optimization: Pick<Optimization, "lessons" | "curve" | "method"> | null;
  /** What the held-out trigger cases said of a new description. */
  description: GateResult | null;
  /** The length of the instructions without and with the lessons, in tokens. */
  sizes: [before: number, after: number];
  gate: GateResult | null;
  /** Why the run ended early, if it did. */
  stopped: string | null;
  /** The training tasks, and who did them. */
  training?: { tasks: readonly Task[]; agent: string; agentModel: string };
}

type Outcome = Omit<Decision, "unproven">;

const sentences = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" ");

const exactly = (score: number): ArmScore => ({ score, interval: null });

function scoresOf({ baseline, candidate }: GateResult, basis: Decision["basis"]) {
  return { basis, baseline, candidate };
}

/** What can't run here is left out of both arms, unless it failed before: a check that no longer runs has not passed. */
function exactScores(exact: Evidence["exact"]): Arms<ArmScore> & Pick<Decision, "basis"> {
  const ran = exact.filter(
    ({ baseline, candidate }) =>
      baseline.status === "failed" || (baseline.status !== "blocked" && candidate.status !== "blocked"),
  );
  const score = (arm: Arm) => exactly(mean(ran.map((row) => Number(row[arm].status === "passed"))));
  return { basis: "exact checks", baseline: score("baseline"), candidate: score("candidate") };
}

/** A probe with odd input that fails is no defect. */
const defectsLeft = (exact: Evidence["exact"]) =>
  exact.filter(({ source, candidate }) => source !== "probe" && candidate.status === "failed").length;

function whatHolds({ tasks, agent, agentModel }: NonNullable<Evidence["training"]>): string {
  const authored = tasks.filter(isAuthored).length;
  const sources = [
    authored > 0 && `${authored} of yours`,
    authored < tasks.length && `${tasks.length - authored} generated`,
  ];
  const whose = sources.filter(Boolean).join(", ");
  return `The skill holds: the ${agent} agent on ${agentModel} passed all ${count(tasks.length, "training task")} (${whose}).`;
}

function withoutChanges({ exact, optimization, description, training }: Evidence): Omit<Outcome, "keep"> {
  const failing = exact.filter(({ candidate }) => candidate.status === "failed");
  const defects = defectsLeft(exact);
  const trained = optimization?.curve[0]?.score;
  const scores =
    trained === undefined
      ? exactScores(exact)
      : { basis: "training tasks" as const, baseline: exactly(trained), candidate: exactly(trained) };
  const next = optimization ? "" : " Name a model with --model to try more than the rules can.";
  if (optimization?.method === "shorter")
    return { ...scores, verdict: "unchanged", summary: "No cut held on the training tasks." };
  const holds = trained === 1 && training && whatHolds(training);
  const unhelped =
    trained !== undefined &&
    trained < 1 &&
    "Some training tasks fail, but no lesson removed a failure, so there was nothing to put to the sealed tasks.";
  if (description || unhelped) {
    const summary = sentences(description?.reason, unhelped, holds);
    return {
      ...(description ? scoresOf(description, "held-out trigger cases") : scores),
      verdict: "inconclusive",
      summary,
    };
  }
  if (defects > 0) {
    const summary = `${count(defects, "check fails", "checks fail")}, and no repair could be proven.${next}`;
    return { ...scores, verdict: "inconclusive", summary };
  }
  const rough = failing.length > 0 ? ` ${count(failing.length, "probe")} with odd input failed.` : "";
  const blocked = exact.filter(({ candidate }) => candidate.status === "blocked").length;
  const unrun = blocked > 0 ? ` ${count(blocked, "command")} can't run here.` : "";
  const ranNothing = !optimization && exact.every(({ source }) => source === "static");
  const found = ranNothing
    ? "No command was run, and reading found no defect."
    : "Nothing was found to improve.";
  return {
    ...scores,
    verdict: "unchanged",
    summary: sentences(holds, `${found}${rough}${unrun}${next}`),
  };
}

/** A change is offered when it is ahead. A repair of prose mends a known defect, so for that it is enough to be level. */
function unprovenChanges({
  gate,
  description,
  optimization,
  repairs,
  stopped,
}: Evidence): Decision["unproven"] {
  const kinds: Decision["unproven"] = [];
  if (description?.verdict === "inconclusive" && description.gain > 0) kinds.push("description");
  if (stopped || gate?.verdict !== "inconclusive") return kinds;
  const hasLessons = Boolean(optimization?.lessons.length);
  if (leadOf(gate) < 0 || (hasLessons && leadOf(gate) === 0)) return kinds;
  if (repairs.some(({ needsTasks }) => needsTasks)) kinds.push("repairs");
  if (hasLessons) kinds.push("lessons");
  return kinds;
}

function provenOutcome(evidence: Evidence): Outcome | undefined {
  const { gate, description, optimization, stopped, sizes } = evidence;
  const repairs = evidence.repairs.filter(({ proven, needsTasks }) => proven && !needsTasks).length;
  const left = defectsLeft(evidence.exact);
  const exact =
    repairs > 0 &&
    sentences(
      `${count(repairs, "repair is", "repairs are")} proven by exact checks.`,
      left > 0 && `${count(left, "check still fails", "checks still fail")}.`,
    );

  if (gate?.verdict === "better") {
    const [before, after] = sizes.map(digits);
    const hasLessons = Boolean(optimization?.lessons.length);
    const claim =
      hasLessons && optimization?.method === "shorter"
        ? [`The instructions go from about ${before} to ${after} tokens.`, gate.reason]
        : [gate.reason, selectionWarning(gate)];
    return {
      ...scoresOf(gate, "sealed tasks"),
      verdict: "better",
      keep: hasLessons ? "lessons" : "repairs",
      summary: sentences(...claim, ...caveats(gate), exact, description?.reason),
    };
  }
  const rest = stopped ?? (gate && sentences("Nothing else is kept.", gate.reason, ...caveats(gate)));
  if (description?.verdict === "better") {
    const summary = sentences(exact, description.reason, selectionWarning(description), rest);
    return {
      ...scoresOf(description, "held-out trigger cases"),
      verdict: "better",
      keep: "description",
      summary,
    };
  }
  if (!exact) return undefined;
  const summary = sentences(exact, description?.reason, rest);
  return { ...exactScores(evidence.exact), verdict: "better", keep: "repairs", summary };
}

function unprovenOutcome(evidence: Evidence): Omit<Outcome, "keep"> {
  const { gate, description, stopped } = evidence;
  const sealed = gate && scoresOf(gate, "sealed tasks");
  if (stopped) return { ...(sealed ?? exactScores(evidence.exact)), verdict: null, summary: stopped };
  if (!sealed) return withoutChanges(evidence);
  return {
    ...sealed,
    verdict: gate.verdict,
    summary: sentences(gate.reason, ...caveats(gate), description?.reason),
  };
}

/** The verdict of a run, and which changes are kept. Repairs, the description and the instructions each stand on their own proof. */
export function decide(evidence: Evidence): Decision {
  const unproven = unprovenChanges(evidence);
  const proven = provenOutcome(evidence);
  if (proven) return { ...proven, unproven };
  const offer = unproven.includes("lessons") ? "unproven lessons" : "unproven changes";
  return { ...unprovenOutcome(evidence), keep: unproven.length > 0 ? offer : null, unproven };
}
