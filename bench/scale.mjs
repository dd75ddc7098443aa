// How `eval` grows with its rollouts and skills, and `runs list` with its runs. Scripted server.
// Usage: node bench/scale.mjs [ROUNDS]
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { evalArguments, runCli, scratchFolder, startProvider, writeSkill } from "./scripted-eval.mjs";
import { median } from "./tools.mjs";

const rounds = Number(process.argv[2] ?? 3);
const provider = await startProvider(0);
const executablePath = execFileSync("sh", ["-c", "command -v google-chrome || command -v chromium"])
  .toString()
  .trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });

async function secondsToOpen(file) {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(`file://${file}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const seconds = (performance.now() - started) / 1000;
  await page.close();
  return seconds;
}

function medians(samples) {
  const keys = Object.keys(samples[0]).filter((key) => typeof samples[0][key] === "number");
  return Object.fromEntries(
    keys.map((key) => [key, Number(median(samples.map((sample) => sample[key])).toFixed(2))]),
  );
}

const sizes = {
  "1,000 rollouts": { skills: 1, cases: 500 },
  "10,000 rollouts": { skills: 1, cases: 5000 },
  "10,000 rollouts of 500 skills": { skills: 500, cases: 10 },
};
const samples = {};
let record;
for (let round = 0; round < rounds; round++) {
  for (const [name, { skills, cases }] of Object.entries(sizes)) {
    const dir = scratchFolder();
    for (let index = 0; index < skills; index++) writeSkill(join(dir, `skills/s${index}`), cases);
    const args = [...evalArguments(skills > 1 ? "skills" : "skills/s0", provider), "--concurrency", "16"];
    const run = await runCli(args, dir);
    const { rollouts, runDir } = JSON.parse(run.stdout);
    if (rollouts !== 2 * skills * cases) throw new Error(`${name}: it ran ${rollouts}.`);
    const report = join(runDir, "report.html");
    record ??= JSON.parse(readFileSync(join(runDir, "run.json"), "utf8"));
    const page = {
      reportMegabytes: statSync(report).size / 2 ** 20,
      secondsToOpen: await secondsToOpen(report),
    };
    samples[name] = [...(samples[name] ?? []), { ...run, ...page }];
  }
}
await browser.close();

for (const runs of [1, 1000]) {
  const dir = scratchFolder();
  for (let index = 0; index < runs; index++) {
    mkdirSync(join(dir, `skills-coach-runs/eval_${index}`), { recursive: true });
    writeFileSync(
      join(dir, `skills-coach-runs/eval_${index}/run.json`),
      JSON.stringify({ ...record, id: `eval_${index}` }),
    );
  }
  samples[`runs list, ${runs}`] = [];
  for (let round = 0; round < 3 * rounds; round++)
    samples[`runs list, ${runs}`].push(await runCli(["runs", "list"], dir));
}
console.log(`Scripted server, medians of ${rounds}`);
console.table(Object.fromEntries(Object.entries(samples).map(([name, list]) => [name, medians(list)])));
