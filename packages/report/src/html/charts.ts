import { type ArmScore, type Arms, type Optimization, percent } from "@skills-coach/core";
import { type Content, type Html, html } from "./markup.js";

export function scoreBars(names: Arms<string>, scores: Arms<ArmScore>): Html {
  const bars = (["baseline", "candidate"] as const).map((arm) => {
    const { score, interval } = scores[arm];
    const whisker =
      interval &&
      html`<i style="left:${percent(interval[0])};width:${percent(interval[1] - interval[0])}"></i>`;
    return html`<span>${names[arm]}</span>
      <span class="bar ${arm}"><b style="width:${percent(score)}"></b>${whisker}</span>
      <span><strong>${percent(score)}</strong> ${interval && html`<small>${percent(interval[0])} to ${percent(interval[1])}</small>`}</span>`;
  });
  return html`<div class="bars">${bars}</div>`;
}

export function learningCurve(curve: Optimization["curve"]): Content {
  const most = curve.at(-1)?.rollouts;
  if (!most) return null;
  const x = (rollouts: number) => Math.round(50 + (rollouts / most) * 720);
  const y = (score: number) => Math.round(180 - score * 155);
  const grid = [0, 0.5, 1].map(
    (score) =>
      html`<line x1="50" x2="770" y1="${y(score)}" y2="${y(score)}"/><text x="40" y="${y(score) + 4}" text-anchor="end">${percent(score)}</text>`,
  );
  const marks = curve.map(
    ({ rollouts, score }) => html`<circle cx="${x(rollouts)}" cy="${y(score)}" r="4"/>
      <text class="value" x="${x(rollouts)}" y="${y(score) - 10}" text-anchor="middle">${percent(score)}</text>
      <text x="${x(rollouts)}" y="198" text-anchor="middle">${rollouts}</text>`,
  );
  return html`<svg viewBox="0 0 800 222" role="img" aria-label="Training score against rollouts">${grid}
    <polyline points="${curve.map(({ rollouts, score }) => `${x(rollouts)},${y(score)}`).join(" ")}"/>${marks}
    <text x="410" y="218" text-anchor="middle">rollouts spent on the training tasks</text></svg>`;
}

interface Bar {
  label: string;
  value: number;
  shown: string;
  note?: string;
  /** The value is a stand-in. */
  muted?: boolean;
  /** More is worse. */
  bad?: boolean;
}

/** Horizontal bars, to the scale of the longest unless `most` is given. */
export function barChart(bars: Bar[], most = Math.max(1, ...bars.map(({ value }) => value))): Html {
  const rows = bars.map(
    ({ label, value, shown, note, muted, bad }) => html`<span>${label}</span>
      <span class="bar ${!muted && (bad ? "waste" : "candidate")}"><b style="width:${percent(value / most)}"></b></span>
      <span><strong>${shown}</strong> <small>${note}</small></span>`,
  );
  return html`<div class="bars chart">${rows}</div>`;
}
