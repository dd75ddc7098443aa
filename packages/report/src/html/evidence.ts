import {
  type Arms,
  clip,
  count,
  describeCheck,
  type ExactComparison,
  type ExactOutcome,
  percent,
  type ScoredRollout,
  type TaskComparison,
  transcriptText,
} from "@skills-coach/core";
import { statusWords } from "../wording.js";
import { type Content, type Html, html, pill } from "./markup.js";

const longest = 3000;
const longestTranscript = 20_000;
/** Past these a page is slow to open, and the run's journal holds the rest. */
const most = { tasks: 300, trials: 8, characters: 3_000_000 };

function rolloutEvidence(rollout: ScoredRollout, command?: string): Html {
  const text = command
    ? `$ ${command}\n${clip(rollout.answer, longest)}${clip(rollout.stderr, longest)}`
    : clip(transcriptText(rollout, longest), longestTranscript);
  const checks = rollout.results.map(
    ({ check, passed, evidence }) =>
      html`<li class="${passed ? "pass" : "fail"}">${describeCheck(check)} ${(!passed || check.type === "judge") && !evidence.startsWith("It reads") && html`<small>${evidence}</small>`}</li>`,
  );
  return html`${rollout.error && html`<p>Error: ${rollout.error}</p>`}<ul class="checks">${checks}</ul>${text && html`<pre>${text.trimEnd()}</pre>`}`;
}

/** A table whose rows open. It is made of `details`, so it needs no script. */
function openingTable(
  heading: string,
  names: Arms<string>,
  rows: { title: Content; cells: Arms<Html>; intro?: Content; evidence: Arms<Content> }[],
): Content {
  const body = rows.map(
    ({
      title,
      cells,
      intro,
      evidence,
    }) => html`<details><summary><span>${title}</span>${cells.baseline}${cells.candidate}</summary>
      <div class="inside">${intro}<div class="arms">
        <div><h4>${names.baseline}</h4>${evidence.baseline}</div><div><h4>${names.candidate}</h4>${evidence.candidate}</div>
      </div></div></details>`,
  );
  return (
    rows.length > 0 &&
    html`<div class="rows"><div class="head"><span>${heading}</span><span>${names.baseline}</span><span>${names.candidate}</span></div>${body}</div>`
  );
}

export function exactTable(exact: readonly ExactComparison[], names: Arms<string>): Content {
  const tones = { passed: "good", failed: "bad", blocked: "muted" } as const;
  const cell = ({ status }: ExactOutcome) => pill(tones[status], statusWords[status]);
  const evidence = ({ detail, task, rollout }: ExactOutcome) =>
    html`${detail && html`<p>${detail}</p>`}${rollout ? rolloutEvidence(rollout, task?.command) : !detail && html`<p>Nothing found.</p>`}`;
  const rows = exact.map(({ title, source, baseline, candidate }) => ({
    title: html`<small class="tag">${source}</small> ${source === "command" ? html`<code>${title}</code>` : title}`,
    cells: { baseline: cell(baseline), candidate: cell(candidate) },
    evidence: { baseline: evidence(baseline), candidate: evidence(candidate) },
  }));
  return openingTable("Check", names, rows);
}

export function sealedTable(tasks: readonly TaskComparison[], names: Arms<string>): Content {
  const trials = (rollouts: ScoredRollout[]) =>
    rollouts
      .slice(0, most.trials)
      .map(
        (rollout) =>
          html`<p><small>Trial ${rollout.trial + 1}${rollout.skillLoaded ? ", skill loaded" : ", no skill loaded"}</small></p>${rolloutEvidence(rollout)}`,
      );
  let characters = 0;
  const rows = tasks.slice(0, most.tasks).map(({ task, scores, baseline, candidate }) => {
    const shown = (rollouts: ScoredRollout[]) => {
      const evidence = html`${characters < most.characters ? trials(rollouts) : html`<p>See journal.jsonl.</p>`}`;
      characters += evidence.markup.length;
      const more = rollouts.length - most.trials;
      return html`${evidence}${more > 0 && html`<p><small>${count(more, "more trial")} not shown.</small></p>`}`;
    };
    const cell = (score: number | undefined, change = 0) => {
      const tone = change > 0 ? "good" : "bad";
      return pill(change === 0 ? "muted" : tone, score === undefined ? "error" : percent(score));
    };
    return {
      title: html`<small class="tag">${task.kind.replace("_", " ")}</small> ${task.title}`,
      cells: {
        baseline: cell(scores?.baseline),
        candidate: cell(scores?.candidate, scores ? scores.candidate - scores.baseline : 0),
      },
      intro: html`<p><small>${task.id}, ${task.origin === "author" ? "from the author" : "written by the model"}</small></p><pre>${clip(task.prompt, longest)}</pre>`,
      evidence: { baseline: shown(baseline), candidate: shown(candidate) },
    };
  });
  const more = tasks.length - rows.length;
  return html`${openingTable("Task", names, rows)}${more > 0 && html`<p>The rollouts of ${count(more, "more task")} are in journal.jsonl.</p>`}`;
}
