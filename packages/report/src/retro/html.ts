import { count, digits, percent, type RetroReport, type Ruling, type Signal } from "@skills-coach/core";
import { barChart } from "../html/charts.js";
import { type Content, diffBlock, html, page, pill, section } from "../html/markup.js";
import { labelSource, signalNames } from "./wording.js";

const mostSkills = 30;

function scores(report: RetroReport): Content {
  const { efficiency, code_quality, skill_coverage } = report.scores;
  const rulings = Object.values(report.session_scores);
  const unjudged =
    rulings.length > 0 && rulings.every((score) => score.code_quality.label === "insufficient_evidence");
  const bar = (label: string, value: number, note: string, muted = false) => ({
    label,
    value,
    shown: percent(value),
    note,
    muted,
  });
  // With no judge, the one warning says what the line about the labels does.
  const warnings = report.labelled_by === "signals" ? [] : report.warnings;
  const bars = [
    bar("Efficiency", efficiency, "weight 0.50"),
    bar("Code quality", code_quality, unjudged ? "weight 0.35, not judged" : "weight 0.35", unjudged),
    bar("Skill coverage", skill_coverage, "weight 0.15"),
  ];
  return html`${barChart(bars, 1)}<p class="soft">${labelSource(report)}</p>${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}`;
}

function findings({ top_findings, no_suggestion }: RetroReport): Content {
  const items = top_findings.map((finding) => {
    const reason = no_suggestion.find((item) => item.finding === finding)?.reason;
    return html`<li>${finding}${reason && html`<br><small>No edit: ${reason}</small>`}</li>`;
  });
  return html`<ol>${items}</ol>`;
}

function edits({ suggestions, no_suggestion }: RetroReport): Content {
  if (suggestions.length === 0)
    return html`<p>None. ${no_suggestion.length > 0 && "Each finding above says why."}</p>`;
  const shown = suggestions.map(
    ({ skill, change, evidence, sessions, diff }) =>
      html`<article><h3>${skill}</h3><p>${change}</p><p class="soft">${evidence} <small>(${sessions.join(", ")})</small></p>${diffBlock(/^@@/m.test(diff) ? diff : diff.trimEnd().replace(/^\+?/gm, "+"))}</article>`,
  );
  return html`${shown}<p class="soft"><code>skills-coach retro apply</code> asks before it writes each. They are untested: <code>retro tasks</code> drafts the evals that can prove one.</p>`;
}

function skillUse({ totals }: RetroReport): Content {
  const skills = (totals?.skills ?? []).toSorted(
    (a, b) => b.uses - a.uses || b.missed_requests - a.missed_requests,
  );
  const bars = skills
    .slice(0, mostSkills)
    .map(({ name, uses, errors_after_loading: errors, missed_requests: missed }) => {
      const notes = [
        uses === 0 && "never used",
        errors > 0 && `${count(errors, "error")} after loading`,
        missed > 0 && count(missed, "missed request"),
      ];
      return { label: name, value: uses, shown: count(uses, "use"), note: notes.filter(Boolean).join(" · ") };
    });
  const rest = skills.slice(mostSkills);
  const unused = rest.filter(({ never_used }) => never_used).length;
  return (
    bars.length > 0 &&
    html`${barChart(bars)}${rest.length > 0 && html`<p class="soft">And ${count(rest.length, "more skill")}, of which ${unused} were never used.</p>`}
    <p class="soft">A missed request shares its words with a skill's description, and did not load the skill. It is a guess.</p>`
  );
}

function waste({ totals }: RetroReport): Content {
  if (!totals) return null;
  const { signals, tokens, tool_calls, tool_errors, skipped_lines } = totals;
  const bars = (Object.keys(signalNames) as Signal[]).map((signal) => ({
    label: signalNames[signal],
    value: signals[signal],
    shown: digits(signals[signal]),
    bad: true,
  }));
  const skipped = skipped_lines.torn + skipped_lines.unknown + skipped_lines.too_long;
  return html`${barChart(bars)}<p class="soft">All sessions together made ${count(tool_calls, "tool call")}, of which ${digits(tool_errors)} failed.
    They took in ${count(tokens.input, "token")} (${percent(tokens.cached / (tokens.input || 1))} from the cache) and wrote ${digits(tokens.output)}.
    ${skipped > 0 && `${count(skipped, "log line was", "log lines were")} torn, unknown or too long.`}</p>`;
}

function ruling({ label, reason }: Ruling): Content {
  const tone = /inefficient|block/.test(label) ? "bad" : "good";
  return html`<p>${pill(label === "insufficient_evidence" ? "muted" : tone, label.replaceAll("_", " "))} <small>${reason}</small></p>`;
}

function sessions({ session_scores }: RetroReport): Content {
  return Object.entries(session_scores).map(
    ([id, { request, efficiency, code_quality }]) =>
      html`<article class="entry"><p>${request} <code class="soft">${id}</code></p><div class="arms">${ruling(efficiency)}${ruling(code_quality)}</div></article>`,
  );
}

function toneOf(overall: number): string {
  if (overall >= 0.8) return "better";
  return overall >= 0.6 ? "inconclusive" : "worse";
}

/** Without `quotes`, the page holds figures and the names of skills, and no other text of the report. */
export function retroHtml(report: RetroReport, { quotes = true } = {}): string {
  const {
    sessions_analyzed,
    sessions_considered = sessions_analyzed,
    skills_used,
    skills_found,
    window_days,
  } = report.stats;
  const head = {
    subject: quotes ? report.handle : "Agent sessions",
    runId: `session retrospective, ${report.generated_at.slice(0, 10)}`,
    title: `Grade ${report.grade}`,
    tone: toneOf(report.scores.overall),
    lead: `${percent(report.scores.overall)} overall. ${sessions_analyzed} of ${count(sessions_considered, "session")} from the last ${count(window_days, "day")} scored; ${skills_used} of ${count(skills_found, "skill")} used.`,
  };
  const figures = [section("Skill use", skillUse(report)), section("Waste", waste(report))];
  if (!quotes) return page(head, [scores({ ...report, warnings: [] }), figures]);
  return page(head, [
    scores(report),
    section("Findings", findings(report)),
    section("Suggested edits", edits(report)),
    figures,
    section("Scored sessions", sessions(report)),
    html`<footer class="soft">Made on this machine. It quotes a few redacted lines from sessions, so read it before you share it, or make one with <code>retro render --no-quotes</code>.</footer>`,
  ]);
}
