// Times dry runs of `auto mine` and `auto improve` against the Python scripts that they replace, in those scripts'
// own repository. The logs are generated: requests of random words, with one request planted in a tenth of them.
// Usage: node bench/auto-speed.mjs [CLONE or URL]   (python3 needs PyYAML and pytest)
import { mkdirSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { localCopy } from "./auto-setup.mjs";
import { cliPath, median } from "./tools.mjs";

const { dir, home, env, remove } = await localCopy(process.argv[2]);
const folder = join(home, ".claude/projects", dir.replace(/[^a-z\d]/gi, "-"));

let seed = 1;
function random(below) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}
const vocabulary = Array.from({ length: 3000 }, () =>
  Array.from({ length: 6 }, () => String.fromCharCode(97 + random(26))).join(""),
);
const sentence = (length) => Array.from({ length }, () => vocabulary[random(1 + random(3000))]).join(" ");
const planted = [
  "Reconcile the broker statement with my ledger",
  "please reconcile this week's broker statements and the ledger",
];

function writeSession(number) {
  const lines = [];
  function add(type, content) {
    const uuid = `${number}-${lines.length}`;
    const common = {
      sessionId: `s${number}`,
      cwd: dir,
      userType: "external",
      isSidechain: false,
      timestamp: new Date().toISOString(),
    };
    lines.push(`${JSON.stringify({ ...common, type, message: { id: uuid, role: type, content }, uuid })}\n`);
  }
  for (let turn = 0; turn < 8; turn++) {
    add("user", turn === 0 && number % 10 === 0 ? planted[random(2)] : sentence(5 + random(30)));
    for (let call = 0; call < 10; call++) {
      const id = `toolu_${number}_${lines.length}`;
      const command = `${["cat", "rg", "ls", "python3", "git diff"][random(5)]} src/${sentence(1)}.py`;
      add("assistant", [{ type: "tool_use", id, name: "Bash", input: { command } }]);
      add("user", [
        { tool_use_id: id, type: "tool_result", content: sentence(random(1200)), is_error: random(20) === 0 },
      ]);
    }
    add("assistant", [{ type: "text", text: sentence(60) }]);
  }
  writeFileSync(join(folder, `s${number}.jsonl`), lines.join(""));
  return lines.join("").length;
}

async function compare(title, commands, rounds) {
  const times = commands.map(() => []);
  let output;
  for (let round = 0; round < rounds; round++) {
    for (const [index, [file, ...args]] of commands.entries()) {
      const { durationMs, stdout } = await execa(file, args, { cwd: dir, env, extendEnv: false });
      times[index].push(durationMs / 1000);
      if (index === 0) output = JSON.parse(stdout);
    }
  }
  const [ours, theirs] = times.map(median);
  console.log(
    `${title}: ${ours.toFixed(2)} s, the script ${theirs.toFixed(2)} s (${(theirs / ours).toFixed(1)}×; load ${loadavg()[0].toFixed(1)})`,
  );
  return output;
}

const auto = (loop) => [process.execPath, cliPath, "auto", loop, "--dry-run", "--json"];
try {
  mkdirSync(folder, { recursive: true });
  let [sessions, bytes] = [0, 0];
  for (const total of [50, 500]) {
    while (sessions < total) bytes += writeSession(sessions++);
    const miner = ["python3", "skills/skill-idea-miner/scripts/mine_session_logs.py", "--dry-run"];
    const { top } = await compare(
      `mine, ${total} sessions in ${Math.round(bytes / 1e6)} MB`,
      [auto("mine"), miner],
      3,
    );
    console.log(`  Our top idea: ${top[0]?.title}`);
  }
  const loop = ["python3", "scripts/run_skill_improvement_loop.py", "--dry-run"];
  await compare(
    "improve, one skill (only ours fetches, checks out and runs the tests)",
    [auto("improve"), loop],
    5,
  );
} finally {
  remove();
}
