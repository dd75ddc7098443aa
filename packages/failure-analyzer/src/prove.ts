import { count, type Edit, type Failure, type Repair } from "@skills-coach/core";
import { type Examination, type Examiner, findingKey } from "./examine.js";
import { proveFaster } from "./speed.js";

export interface Proposal extends Pick<Repair, "by" | "change"> {
  failure: Failure;
  edits: Edit[];
}

export interface Proof extends Pick<Repair, "evidence"> {
  /** `unbacked` is a repair whose finding is gone, and of which no command shows anything. */
  standing: "proven" | "unbacked" | "refuted";
}

const refuted = (evidence: string): Proof => ({ standing: "refuted", evidence });

/**
 * A repair is proven when a command that failed now passes twice, or when it is mechanical and its defect is gone.
 * A rule that goes quiet shows nothing else, since that rule proposed the repair.
 */
export async function prove(
  { failure, by }: Proposal,
  before: Examination,
  after: Examination,
  deps: Examiner,
): Promise<Proof> {
  if (failure.category === "slow") {
    const { proven, evidence } = await proveFaster(failure, before, after, deps);
    return { standing: proven ? "proven" : "refuted", evidence };
  }
  const { finding } = failure;
  if (finding) {
    const on = ({ review }: Examination) =>
      review.findings.filter(({ subject }) => subject === finding.subject);
    const stays = on(after).some((other) => findingKey(other) === findingKey(finding));
    // A model may trade one wrong flag for another, which a rule never does.
    if (stays || (by === "model" && on(after).length >= on(before).length))
      return refuted("The defect is still there.");
    const known = on(before).map(findingKey);
    const uncovered = on(after).find((other) => !known.includes(findingKey(other)));
    // The command would not fit the file that it is turned to, so that may be the wrong file.
    if (
      by === "rule" &&
      finding.category === "file_not_found" &&
      uncovered?.category === "missing_parameter" &&
      uncovered.edits.length === 0
    )
      return { standing: "unbacked", evidence: `It leaves another defect: ${uncovered.message}` };
  }
  let passing = 0;
  let unrun = "";
  for (const id of failure.taskIds) {
    const { status, detail = "", task } = after.outcomes.get(id) ?? {};
    if (status === "passed" && task) {
      if ((await deps.rollout(after.skill, task, 1)).score !== 1)
        return refuted(`${task.title} passed once and failed once.`);
      passing++;
    } else if (!finding || (by === "model" && status === "failed"))
      return refuted(`It still fails: ${detail}`);
    else
      unrun = ` The command ${status === "blocked" ? "can't be run to its end here" : "has another fault"}: ${detail}`;
  }
  if (passing > 0) {
    const ran = `${count(passing, "command")} that failed now ${passing === 1 ? "passes" : "pass"} twice`;
    return { standing: "proven", evidence: `${ran}, and nothing else broke.${unrun}` };
  }
  if (by === "rule" && finding?.mechanical)
    return {
      standing: "proven",
      evidence: `The repair has one possible meaning, the defect is gone, and nothing else broke.${unrun}`,
    };
  return { standing: "unbacked", evidence: `Nothing broke, but no command shows that it is right.${unrun}` };
}
