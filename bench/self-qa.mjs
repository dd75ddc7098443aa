// Simulation: how often self-qa keeps a suggested skill, by what the skill is really worth. It runs the real loop,
// with an agent whose scores are drawn at random. Then the time to read a long history. Needs `pnpm build`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blankRollout, percent, range, seededRandom } from "@skills-coach/core";
import { selfTestLog } from "@skills-coach/report/self-qa";
import { builtInCatalog, readHistory, selfTest } from "@skills-coach/self-qa";
import { median } from "./tools.mjs";

const runs = 4000;
const threshold = 70;
const plainMean = 50;
const random = seededRandom(1);

/** Judges tend to score in steps of five. */
function score(mean, spread) {
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return Math.max(0, Math.min(100, 5 * Math.round((mean + spread * normal) / 5)));
}

function failingScore(spread) {
  const drawn = score(plainMean, spread);
  return drawn < threshold ? drawn : failingScore(spread);
}

function run(gain, spread, tasks = builtInCatalog.slice(0, 1)) {
  let answers = 0;
  return selfTest(
    { tasks, threshold, rounds: 2, required: [] },
    {
      answer: async ({ id }, staged) => ({
        ...blankRollout(id, 0),
        answer: staged ? "with" : "",
        skillLoaded: true,
      }),
      judge: async (_, work) => ({
        score: answers++ === 0 ? failingScore(spread) : score(plainMean + (work ? gain : 0), spread),
        feedback: "It cites nothing.",
        suggestion: "candidate",
      }),
      installer: { has: () => false, stage: async (id) => ({ id, skill: {} }), keep() {} },
      mask: (text) => text,
    },
  );
}

const rows = [];
for (const spread of [5, 10, 15]) {
  for (const gain of [-10, 0, 10, 20, 30]) {
    const total = { kept: 0, answers: 0, oneRetry: 0 };
    for (let index = 0; index < runs; index++) {
      const { installed, tasks } = await run(gain, spread);
      total.kept += installed.length;
      total.answers += tasks[0].answers.length;
      total.oneRetry += Number(score(plainMean + gain, spread) > score(plainMean, spread));
    }
    rows.push({
      "score's deviation": spread,
      "true gain": gain,
      // The auto-training skill has no code to run: it installs whatever is suggested.
      "original keeps": "100%",
      "beats one retry": percent(total.oneRetry / runs),
      "self-qa keeps": `${((100 * total.kept) / runs).toFixed(1)}%`,
      answers: (total.answers / runs).toFixed(1),
    });
  }
}
console.log(
  `Simulation, ${runs} failed tasks a row. An answer without the skill scores ${plainMean} on average.`,
);
console.table(rows);

const findings = await run(0, 10, builtInCatalog.slice(0, 4));
for (const days of [365, 3650]) {
  const memory = mkdtempSync(join(tmpdir(), "self-qa-bench-"));
  for (const day of range(days)) {
    const date = new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
    const facts = { version: 1, time: `${date} 09:00`, domain: "finance", agent: "a", judge: "j", threshold };
    writeFileSync(join(memory, `qa-eval-${date}.md`), selfTestLog({ ...facts, ...findings }));
  }
  const times = range(5).map(() => {
    const started = performance.now();
    if (readHistory(memory, builtInCatalog)[0].runs.length !== days) throw new Error("Runs were missed.");
    return performance.now() - started;
  });
  console.log(`Generated logs: ${days} days are read in ${Math.round(median(times))} ms.`);
  rmSync(memory, { recursive: true });
}
