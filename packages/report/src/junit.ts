import {
  type BatchCell,
  describeCheck,
  type EvalResult,
  percent,
  sum,
  type TriggerResult,
  unique,
} from "@skills-coach/core";
import { triggerOutcome, triggerSummary } from "./eval-wording.js";
import { html as xml } from "./html/markup.js";

interface TestCase {
  name: string;
  seconds?: number;
  outcome?: { kind: "failure" | "error" | "skipped"; message: string };
  output?: string;
}

export interface TestSuite {
  name: string;
  cases: TestCase[];
}

function suiteElement({ name, cases }: TestSuite) {
  const total = (kind: string) => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  const elements = cases.map(
    ({ outcome, output, ...item }) =>
      xml`    <testcase classname="${name}" name="${item.name}" time="${item.seconds ?? 0}">${outcome && xml`<${outcome.kind} message="${outcome.message}"/>`}${output && xml`<system-out>${output}</system-out>`}</testcase>\n`,
  );
  return xml`  <testsuite name="${name}" tests="${cases.length}" failures="${total("failure")}" errors="${total("error")}" skipped="${total("skipped")}">
${elements}  </testsuite>
`;
}

export function junit(suites: readonly TestSuite[]): string {
  const { markup } = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
${suites.map(suiteElement)}</testsuites>
`;
  // XML can't hold these characters, not even escaped.
  return markup.replace(/(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}

const overall = (name: string, failures: string[], output: string): TestCase => ({
  name,
  output,
  outcome: failures.length > 0 ? { kind: "failure", message: failures.join(" ") } : undefined,
});

/** It fails where the exit code does. A case that merely scores low is reported in its output. */
export function evalSuite(result: EvalResult): TestSuite {
  const cases = result.tasks.map(({ task, scores, baseline, candidate }): TestCase => {
    const unmet = unique(
      candidate.flatMap(({ results }) =>
        results.filter(({ passed }) => !passed).map(({ check }) => `Not met: ${describeCheck(check)}`),
      ),
    );
    const summary =
      scores &&
      `${result.names.baseline}: ${percent(scores.baseline)}. ${result.names.candidate}: ${percent(scores.candidate)}.`;
    const error = [...candidate, ...baseline].find((rollout) => rollout.error)?.error ?? "";
    let outcome: TestCase["outcome"] = scores
      ? undefined
      : { kind: "skipped", message: `It ended in errors: ${error}` };
    if (result.regressions.some((other) => other.confirmed && other.comparison.task.id === task.id)) {
      outcome = { kind: "failure", message: `It got worse. ${summary}` };
    }
    const seconds = sum(candidate.map(({ durationMs }) => durationMs)) / 1000;
    return {
      name: `${task.id}: ${task.title}`,
      seconds,
      outcome,
      output: [summary ?? "", ...unmet].join("\n"),
    };
  });
  const verdict = overall("verdict", result.failures, result.reason);
  if (result.verdict === null) verdict.outcome = { kind: "error", message: result.reason };
  const leftOut = result.leftOut.map(
    ({ id, reason }): TestCase => ({ name: id, outcome: { kind: "skipped", message: reason } }),
  );
  return { name: result.skill, cases: [verdict, ...cases, ...leftOut] };
}

export function triggersSuite(result: TriggerResult): TestSuite {
  const cases = result.cases.map((item): TestCase => {
    const kind = item.correct === null ? "error" : "failure";
    const output = triggerOutcome(item);
    return {
      name: `${item.id}: ${item.prompt.slice(0, 200)}`,
      output,
      outcome: item.correct || result.failures.length === 0 ? undefined : { kind, message: output },
    };
  });
  return {
    name: result.skill,
    cases: [overall("accuracy", result.failures, triggerSummary(result)), ...cases],
  };
}

/** Stands for a run of a batch that has no cases to show. */
export function verdictSuite(
  name: string,
  { status, reason }: Pick<BatchCell, "status" | "reason">,
): TestSuite {
  const kind = status === "skipped" ? "skipped" : "error";
  return {
    name,
    cases: [
      {
        name: "verdict",
        output: reason,
        outcome: status === "finished" ? undefined : { kind, message: reason },
      },
    ],
  };
}
