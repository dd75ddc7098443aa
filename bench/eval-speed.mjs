// Times `eval` beside its peers on a scripted server: 200 cases, 2 arms, 1 trial, 16 at once.
// Usage: node bench/eval-speed.mjs [ROUNDS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cliPath, median, npmTools } from "./tools.mjs";

const rounds = Number(process.argv[2] ?? 5);
const peers = npmTools("eval-peers", ["agent-skills-eval@0.1.1", "promptfoo@0.126.0"]);

let delay = 0;
let requests = 0;
const completion = JSON.stringify({
  id: "1",
  object: "chat.completion",
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "DONE" } }],
  usage: { prompt_tokens: 10, completion_tokens: 1, total_tokens: 11 },
});
const server = createServer((incoming, outgoing) => {
  const answer = () => outgoing.writeHead(200, { "content-type": "application/json" }).end(completion);
  incoming.resume().on("end", () => {
    requests++;
    if (delay) setTimeout(answer, delay);
    else answer();
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${server.address().port}/v1`;

const prompts = Array.from({ length: 200 }, (_, index) => `Case ${index + 1}: reply DONE`);
const skill = `---\nname: demo\ndescription: Replies as asked.\n---\n${"Reply with the word that is asked for.\n".repeat(50)}`;
const evals = (grading) =>
  JSON.stringify({
    skill_name: "demo",
    evals: prompts.map((prompt, id) => ({ id: id + 1, prompt, ...grading })),
  });
const files = {
  "ours/demo/SKILL.md": skill,
  "ours/demo/evals/evals.json": evals({ checks: [{ type: "contains", value: "DONE" }] }),
  "skills/demo/SKILL.md": skill,
  "skills/demo/evals/evals.json": evals({ tool_assertions: [{ type: "tool-not-called", name: "x" }] }),
  "with.json": JSON.stringify([
    { role: "system", content: skill },
    { role: "user", content: "{{q}}" },
  ]),
  "tests.csv": ["q", ...prompts].join("\n"),
  "pf.yaml": JSON.stringify({
    prompts: ["file://with.json", "{{q}}"],
    providers: ["openai:chat:mock"],
    tests: "file://tests.csv",
    defaultTest: { assert: [{ type: "contains", value: "DONE" }] },
  }),
  "floor.mjs": `let left = 400;
    const body = JSON.stringify({ model: "mock", messages: [{ role: "system", content: ${JSON.stringify(skill)} }] });
    const loop = async () => { while (left-- > 0) await (await fetch("${url}/chat/completions", { method: "POST", body })).json(); };
    await Promise.all(Array.from({ length: 16 }, loop));`,
};

const node = process.execPath;
const line = (text) => text.split(" ");
const commands = {
  "bare fetch loop": [node, "floor.mjs"],
  "skills-coach": [
    node,
    cliPath,
    ...line(`eval ours/demo --agent chat --model local/mock --base-url ${url} --trials 1 --concurrency 16`),
  ],
  "agent-skills-eval": [
    ...[
      node,
      join(peers, ".bin/agent-skills-eval"),
      ...line(`skills --baseline --target mock --judge judge --base-url ${url}`),
    ],
    ...line("--api-key-env OPENAI_API_KEY --concurrency 16 --workspace out --log-format silent"),
  ],
  promptfoo: [
    process.execPath,
    join(peers, ".bin/promptfoo"),
    ...line("eval -c pf.yaml -j 16 --no-cache --no-table --no-progress-bar -o out.json"),
  ],
};

function freshFolder() {
  const dir = mkdtempSync(join(tmpdir(), "eval-speed-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return dir;
}

// A user's home outlasts a run, so each tool keeps what it sets up there.
const home = mkdtempSync(join(tmpdir(), "eval-speed-"));
const quiet = ["TELEMETRY", "UPDATE", "REMOTE_GENERATION", "SHARING"].map((name) => [
  `PROMPTFOO_DISABLE_${name}`,
  "1",
]);
const env = {
  PATH: "/usr/bin:/bin",
  HOME: home,
  CI: "1",
  OPENAI_API_KEY: "dummy",
  OPENAI_BASE_URL: url,
  ...Object.fromEntries(quiet),
};

async function time([file, ...args], cwd) {
  requests = 0;
  const started = performance.now();
  const [code] = await once(spawn(file, args, { cwd, env, stdio: "ignore" }), "exit");
  if (code !== 0) throw new Error(`${args[0]} exited with ${code}.`);
  return { seconds: (performance.now() - started) / 1000, requests };
}

const table = {};
for (const latency of [0, 200]) {
  delay = latency;
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, command] of Object.entries(commands)) {
      const dir = freshFolder();
      const run = await time(command, dir);
      if (run.requests !== 400) throw new Error(`${name} made ${run.requests} requests.`);
      times[name].push(run.seconds);
      rmSync(dir, { recursive: true });
    }
  }
  for (const name of Object.keys(commands))
    table[name] = { ...table[name], [`${latency} ms answers (s)`]: Number(median(times[name]).toFixed(3)) };
}
console.table(table);

delay = 0;
const dir = freshFolder();
const ours = () => time(commands["skills-coach"], dir);
const reruns = { first: await ours(), "nothing changed": await ours() };
appendFileSync(join(dir, "ours/demo/SKILL.md"), "Be brief.\n");
console.table({ ...reruns, "skill edited": await ours() });
for (const folder of [dir, home]) rmSync(folder, { recursive: true });
server.close();
