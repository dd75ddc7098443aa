import { count, type Edit, type Failure, type Repair } from "@skills-coach/core";
import { type Examination, type Examiner, findingKey } from "./examine.js";
import { proveFaster } from "./speed.js";

export interface Proposal extends Pick<Repair, "by" | "change"> {
  failure: Failure;
  edits: Edit[];
}

/** A repair is proven when the check that failed now passes, twice. */
export async function prove(
  { failure, by }: Proposal,
  before: Examination,
  after: Examination,
  deps: Examiner,
): Promise<Pick<Repair, "proven" | "evidence">> {
  if (failure.category === "slow") return proveFaster(failure, before, after, deps);
  const { finding } = failure;
  const refuted = (evidence: string) => ({ proven: false, evidence });
  if (finding) {
    const on = ({ review }: Examination) =>
      review.findings.filter(({ subject }) => subject === finding.subject);
    const stays = on(after).some((other) => findingKey(other) === findingKey(finding));
    // A model may trade one wrong flag for another, which a rule never does.
    if (stays || (by === "model" && on(after).length >= on(before).length))
      return refuted("The defect is still there.");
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
  const ran =
    passing > 0 && `${count(passing, "command")} that failed now ${passing === 1 ? "passes" : "pass"} twice`;
  const parts = [finding && "the static check passes", ran, "nothing else broke"].filter(Boolean).join(", ");
  return { proven: true, evidence: `${parts.charAt(0).toUpperCase()}${parts.slice(1)}.${unrun}` };
}
