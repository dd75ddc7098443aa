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
} from "@skills-coach/core";

interface Evidence {
  repairs: readonly Repair[];
  exact: readonly ExactComparison[];
  /** Null when no model took part. */
  optimization: Pick<Optimization, "lessons" | "curve" | "method"> | null;
  /** What the held-out trigger cases said of a new description. */
  description: GateResult | null;
  /** The length of the instructions without and with the lessons, in characters. */
  sizes: [before: number, after: number];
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

function withoutChanges({ exact, optimization, description }: Evidence): Decision {
  const failing = exact.filter(({ candidate }) => candidate.status === "failed");
  const defects = failing.filter(({ source }) => source !== "probe").length;
  const trained = optimization?.curve[0]?.score;
  const scores =
    trained === undefined
      ? exactScores(exact)
      : { basis: "training tasks" as const, baseline: exactly(trained), candidate: exactly(trained) };
  const next = optimization ? "" : " Name a model with --model to try more than the rules can.";
  if (optimization?.method === "shorter")
    return { ...scores, verdict: "unchanged", keep: null, summary: "No cut held on the training tasks." };
  if (description) return { ...scores, verdict: "inconclusive", keep: null, summary: description.reason };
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
  const { gate, stopped, sizes } = evidence;
  const proven = evidence.repairs.filter((repair) => repair.proven).length;
  const description = evidence.description?.verdict === "better" ? evidence.description : null;
  const earlier = [
    proven > 0 && `${count(proven, "repair is", "repairs are")} proven by exact checks.`,
    description?.reason,
  ];
  const sentences = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" ");
  const sealed = gate && {
    basis: "sealed tasks" as const,
    baseline: gate.baseline,
    candidate: gate.candidate,
  };

  if (sealed && gate.verdict === "better") {
    const [before, after] = sizes.map((characters) => digits(Math.round(characters / 4)));
    const saving =
      evidence.optimization?.method === "shorter" &&
      `The instructions go from about ${before} to ${after} tokens.`;
    return {
      ...sealed,
      verdict: "better",
      keep: "lessons",
      summary: sentences(saving, gate.reason, ...earlier),
    };
  }
  const summary = sentences(...earlier, stopped ?? (gate && `Nothing else is kept. ${gate.reason}`));
  if (description) {
    const { baseline, candidate } = description;
    return {
      basis: "held-out trigger cases",
      baseline,
      candidate,
      verdict: "better",
      keep: "description",
      summary,
    };
  }
  if (proven > 0) return { ...exactScores(evidence.exact), verdict: "better", keep: "repairs", summary };
  if (stopped)
    return { ...(sealed ?? exactScores(evidence.exact)), verdict: null, keep: null, summary: stopped };
  if (!sealed) return withoutChanges(evidence);
  const keep = gate.verdict === "inconclusive" && gate.gain > 0 ? "unproven lessons" : null;
  return { ...sealed, verdict: gate.verdict, keep, summary: gate.reason };
}
