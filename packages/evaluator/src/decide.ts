import {
  type Arm,
  type ArmScore,
  type Arms,
  count,
  type Decision,
  type ExactComparison,
  type GateResult,
  mean,
  type Optimization,
  type Repair,
} from "@skills-coach/core";

interface Evidence {
  repairs: readonly Repair[];
  exact: readonly ExactComparison[];
  /** Null when no model took part. */
  optimization: Pick<Optimization, "lessons" | "curve"> | null;
  gate: GateResult | null;
  /** Why the run ended early, if it did. */
  stopped: string | null;
}

const exactly = (score: number): ArmScore => ({ score, interval: null });

/** What can't run here in one arm is left out of both. */
function exactScores(exact: Evidence["exact"]): Arms<ArmScore> & Pick<Decision, "basis"> {
  const ran = exact.filter(
    ({ baseline, candidate }) => baseline.status !== "blocked" && candidate.status !== "blocked",
  );
  const score = (arm: Arm) => exactly(mean(ran.map((row) => Number(row[arm].status === "passed"))));
  return { basis: "exact checks", baseline: score("baseline"), candidate: score("candidate") };
}

function withoutChanges({ exact, optimization }: Evidence): Decision {
  const failing = exact.filter(({ candidate }) => candidate.status === "failed");
  const defects = failing.filter(({ source }) => source !== "probe").length;
  const trained = optimization?.curve[0]?.score;
  const scores =
    trained === undefined
      ? exactScores(exact)
      : { basis: "training tasks" as const, baseline: exactly(trained), candidate: exactly(trained) };
  const next = optimization ? "" : " Name a model with --model to try more than the rules can.";
  if (trained !== undefined && trained < 1) {
    const summary =
      "Some training tasks fail, but no lesson removed a failure, so there was nothing to put to the sealed tasks.";
    return { ...scores, verdict: "inconclusive", keep: null, summary };
  }
  if (defects > 0) {
    const summary = `${count(defects, "check fails", "checks fail")}, and no repair could be proven.${next}`;
    return { ...scores, verdict: "inconclusive", keep: null, summary };
  }
  const rough = failing.length > 0 ? ` ${count(failing.length, "probe")} with odd input failed.` : "";
  const blocked = exact.filter(({ candidate }) => candidate.status === "blocked").length;
  const unrun = blocked > 0 ? ` ${count(blocked, "command")} can't run here.` : "";
  return {
    ...scores,
    verdict: "unchanged",
    keep: null,
    summary: `Nothing was found to improve.${rough}${unrun}${next}`,
  };
}

/** The verdict of a run, and which changes are kept. Repairs and lessons each stand on their own proof. */
export function decide(evidence: Evidence): Decision {
  const { gate, stopped } = evidence;
  const proven = evidence.repairs.filter((repair) => repair.proven).length;
  const repaired = proven > 0 ? `${count(proven, "repair is", "repairs are")} proven by exact checks.` : "";
  const sealed = gate && {
    basis: "sealed tasks" as const,
    baseline: gate.baseline,
    candidate: gate.candidate,
  };

  if (sealed && gate.verdict === "better") {
    return { ...sealed, verdict: "better", keep: "lessons", summary: `${gate.reason} ${repaired}`.trim() };
  }
  if (proven > 0) {
    const lessons = stopped ?? (gate && `No lesson is kept. ${gate.reason}`) ?? "";
    return {
      ...exactScores(evidence.exact),
      verdict: "better",
      keep: "repairs",
      summary: `${repaired} ${lessons}`.trim(),
    };
  }
  if (stopped)
    return { ...(sealed ?? exactScores(evidence.exact)), verdict: null, keep: null, summary: stopped };
  if (!sealed) return withoutChanges(evidence);
  const keep = gate.verdict === "inconclusive" && gate.gain > 0 ? "unproven lessons" : null;
  return { ...sealed, verdict: gate.verdict, keep, summary: gate.reason };
}
