import { clip, type Domain, describeCheck, oneLine } from "@skills-coach/core";
import { showRequest, showWork } from "@skills-coach/skill-files";
import { contrastOf, type Miss, type Observation, type Wording, wordingsOf } from "../evidence.js";
import type { Search } from "../search.js";

/** About 30,000 tokens for the work of one reflection. */
const roomForWork = 120_000;

function showMiss({ result: { check, evidence } }: Miss, number: number): string {
  // A small model takes "The answer contains …" for a fact, and the evidence would only repeat the answer.
  if ((check.type === "contains" || check.type === "not_contains") && !check.path && !check.stream) {
    const should = check.type === "contains" ? "should have said" : "should not have said";
    return `F${number}. The answer ${should} ${JSON.stringify(check.value)}.`;
  }
  return oneLine(`F${number}. Required, but not so: ${describeCheck(check)} ${evidence}`);
}

function showAttempt({ rollout, library }: Observation, limit: number): string {
  const edits =
    library.length > 0 ? `Edits in force: ${library.map(({ lesson }) => lesson.id).join(", ")}\n` : "";
  return edits + showWork(rollout, { limit });
}

/** The failures, numbered from 1 and grouped by rollout. Beside one stands a rollout of the same task that did better. */
export function showFailures({ evidence }: Search, misses: readonly Miss[], room = roomForWork): string {
  const groups = Map.groupBy(misses, ({ observation }) => observation);
  const limit = room / groups.size;
  const blocks = [...groups].map(([observation, own]) => {
    const better = own.map((miss) => contrastOf(evidence, miss)).find(Boolean);
    return [
      "## Task",
      ...(observation.task.origin === "generated" ? ["It is generated."] : []),
      showRequest(observation.task, limit / 4),
      showAttempt(observation, limit),
      ...own.map((miss) => showMiss(miss, misses.indexOf(miss) + 1)),
      ...(better ? ["Another attempt, which did better:", showAttempt(better, limit / 2)] : []),
    ].join("\n");
  });
  return blocks.join("\n\n");
}

function showWording({ lesson }: Wording, status: string): string {
  const edits = lesson.edits.map(({ action, passage, text }) =>
    action === "replace"
      ? `${JSON.stringify(passage)} becomes ${JSON.stringify(text)}`
      : JSON.stringify(clip(text, 1500)),
  );
  return `  - ${lesson.id}, ${status}: ${[...new Set(edits)].join("; ")}`;
}

/** The causes that are known, with what was tried for each and how it fared, and what earlier runs turned down. */
export function showExperience(
  search: Search,
  domain: Domain,
  statusOf: (wording: Wording) => string,
): string {
  const { evidence, earlier } = search;
  const causes = evidence.causes.flatMap((cause) => {
    const wordings = wordingsOf(evidence, cause);
    if (wordings.some(({ source }) => source === "cases")) return [];
    const own = wordings.filter(({ lesson }) => lesson.domain === domain);
    return [`- ${cause.id}: ${cause.text}`, ...own.map((wording) => showWording(wording, statusOf(wording)))];
  });
  const rejected = (earlier?.rejected ?? [])
    .filter((step) => step.domain === domain)
    .slice(-6)
    .map(({ text, reason }) => `- ${clip(oneLine(text), 200)} (${reason})`);
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? `${title}\n${lines.join("\n")}\n\n` : "";
  return (
    section("Known causes, and the edits tried:", causes) + section("Earlier runs turned down:", rejected)
  );
}
