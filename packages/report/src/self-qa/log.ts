import type { GradedAnswer, SelfTestResult, SelfTestTask } from "@skills-coach/core";
import { document, list, plain, section, table } from "../markdown/syntax.js";

const statusWords = { pass: "Pass", fail: "Fail", error: "Error" };

const titleOf = ({ id, title }: SelfTestTask) => (title === id ? id : `${title} (${id})`);
const field = (name: string, value: string | number) => `**${name}:** ${plain(String(value))}`;

/** The table of results, with its header first. */
export function selfTestRows({ tasks }: SelfTestResult): string[][] {
  return [
    ["Task", "Difficulty", "Rounds", "Score", "Status", "Skills Installed"],
    ...tasks.map((task) => [
      ...[titleOf(task), task.difficulty, String(task.rounds), String(task.score ?? "—")],
      ...[statusWords[task.status], task.installed.join(", ") || "—"],
    ]),
  ];
}

export function selfCorrectionAdvice({ selfCorrected, average, installed }: SelfTestResult): string | null {
  if (!selfCorrected) return null;
  const start = `The average was only ${average}/100`;
  if (installed.length === 0) return `${start}, and no skill was installed.`;
  return `${start}. Run self-qa again to see what ${installed.join(", ")} changed.`;
}

function failure(task: SelfTestTask): string {
  const fields = [
    field("Final score", task.score ?? "none"),
    field("Feedback", task.feedback),
    field("Skill suggestion", task.suggestion ?? "none"),
    field("Rounds tried", task.rounds),
  ];
  return [`### ${plain(titleOf(task))}`, ...fields.map((line) => `- ${line}`)].join("\n");
}

function answerLine(id: string, answer: GradedAnswer): string {
  const { round, skill, score, feedback, unfinished, addressedJudge } = answer;
  const arm = skill ? `, with ${skill.id}${skill.loaded ? "" : " (not loaded)"}` : "";
  const result = [score, (score === null || unfinished) && feedback].filter((part) => part || part === 0);
  const remark = addressedJudge ? " (its words to the judge were removed)" : "";
  return `${id}, round ${round}${arm}: ${result.join(", ")}${remark}`;
}

/**
 * One run's entry in memory/qa-eval-YYYY-MM-DD.md. The agent reads that folder, so no text of an answer goes in:
 * it may repeat whatever a web page or a rejected skill said.
 */
export function selfTestLog(result: SelfTestResult): string {
  const { tasks, skills, average } = result;
  const [header = [], ...rows] = selfTestRows(result);
  const totals = [
    field("Tasks run", tasks.length),
    field("Passed", result.passed),
    field("Avg score", average ?? "none"),
  ];
  const facts = [
    field("Domain", result.domain),
    field("Judge", result.judge),
    field("Pass threshold", result.threshold),
    totals.join(" | "),
    field("Agent", result.agent),
    ...(result.stopped ? [field("Stopped early", result.stopped)] : []),
  ];
  const failed = tasks.filter(({ status }) => status !== "pass");
  const rejected = skills.filter(({ kept }) => !kept);
  const advice = selfCorrectionAdvice(result);
  return document(
    `# QA Eval — ${result.time}`,
    facts.join("\n"),
    section("Task Results", table(header, rows) || "none"),
    section("Failed Tasks — Judge Feedback", failed.map(failure).join("\n\n") || "none"),
    section("Knowledge Gains This Run", list(result.insights) || "none"),
    section("Skills Installed", list(result.installed) || "none"),
    section(
      "Skills Rejected",
      list(rejected.map(({ id, taskId, reason }) => `${id} (for ${taskId ?? "IDENTITY.md"}): ${reason}`)),
    ),
    section("Self-Correction", advice && plain(advice)),
    section(
      "Rounds",
      list(tasks.flatMap(({ id, answers }) => answers.map((answer) => answerLine(id, answer)))),
    ),
    `<!-- skills-coach self-qa log, version ${result.version} -->`,
  );
}
