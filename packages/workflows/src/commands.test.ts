import { execSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasPython, hasSandbox, skillFolder, skillText, tempFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { coach, loadConfig } from "./index.js";

const pythonTest = test.runIf(hasSandbox && hasPython);
const sh = (...commands) => `\`\`\`bash\n${commands.join("\n")}\n\`\`\``;

async function coached(path, overrides = {}, env = {}) {
  const defaults = { "output.runs_directory": tempFolder(), "task_generation.probe_boundaries": false };
  const config = loadConfig({ overrides: { ...defaults, ...overrides } });
  const result = await coach({ path, config, env: { PATH: process.env.PATH, ...env } });
  const runs = result.exact.filter(({ source }) => source === "command").map(({ baseline }) => baseline);
  return { ...result, runs, statuses: runs.map(({ status }) => status) };
}

const total = `import argparse, csv
p = argparse.ArgumentParser()
p.add_argument("ledger")
p.add_argument("--out")
p.add_argument("--top", type=int, default=3)
p.add_argument("--unit", choices=["eur", "usd"])
a = p.parse_args()
total = sum(int(row["amount"]) for row in csv.DictReader(open(a.ledger)))
if a.out: open(a.out, "w").write(str(total))
print(total)
`;
const ledger = "month,amount\n1,5\n2,7\n";

describe("samples stand in for what the reader brings", () => {
  pythonTest.each([
    ["a sample file", "<ledger.csv>", { "assets/sample.csv": ledger, "assets/notes.json": "{}" }],
    ["an eval's file", "path/to/ledger.csv --top <n> --unit <unit>", { "evals/files/q4.csv": ledger }],
    ["a file of the user's name", "books/2024.csv --out reports/sum.txt", { "examples/a.csv": ledger }],
    ["a file with no ending named", "<file> [--top 3] --out <report>", { "a.csv": ledger }],
    ["a block of a page", "data.csv", { "format.md": `Input:\n\n\`\`\`csv\n${ledger}\`\`\`\n` }],
  ])("%s", async (_, words, files) => {
    const result = await coached(
      skillFolder(sh(`python3 total.py ${words}`), { "total.py": total, ...files }),
    );
    expect(result.runs).toMatchObject([{ status: "passed", rollout: { answer: "12\n" } }]);
    expect(result).toMatchObject({ verdict: "unchanged", diff: "" });
  });

  pythonTest("a folder whose name speaks of files", async () => {
    const files = {
      "a.py": "import os, sys\nprint(os.path.isdir(sys.argv[1]))",
      "assets/sample.txt": "Words.",
    };
    const { runs } = await coached(skillFolder(sh("python3 a.py text_files/"), files));
    expect(runs).toMatchObject([{ rollout: { answer: "True\n" } }]);
  });

  pythonTest("an earlier command's output", async () => {
    const files = {
      "total.py": total,
      "a.csv": ledger,
      "show.py": "import sys\nprint(open(sys.argv[1]).read())",
    };
    const body = sh("python3 total.py a.csv --out sum.dat", "python3 show.py sum.dat");
    expect((await coached(skillFolder(body, files))).runs[1].rollout.answer).toBe("12\n");
  });

  pythonTest("a crash on a sample that does not suit is no defect", async () => {
    const files = { "total.py": total, "a.csv": "name\nAda\n" };
    const result = await coached(skillFolder(sh("python3 total.py <ledger.csv>"), files));
    expect(result).toMatchObject({ verdict: "unchanged", statuses: ["blocked"] });
  });

  pythonTest("a repair is proven on them, and the placeholder stays in the text", async () => {
    const body = (flag) => sh(`python3 total.py <ledger.csv> ${flag} eur`);
    const result = await coached(skillFolder(body("--units"), { "total.py": total, "a.csv": ledger }));
    expect(readFileSync(join(result.optimizedDir, "SKILL.md"), "utf8")).toBe(skillText(body("--unit")));
  });

  pythonTest("never for a key, and never where a host is open", async () => {
    const files = { "a.py": "import sys\nprint(sys.argv)" };
    const path = skillFolder(sh("python3 a.py --api-key <key>", "python3 a.py <title>"), files);
    expect((await coached(path)).runs).toMatchObject([{ task: { command: "python3 a.py title" } }]);
    expect((await coached(path, { "sandbox.hosts": ["127.0.0.1"] })).runs).toEqual([]);
  });
});

describe("whose fault a failure is", () => {
  pythonTest.each([
    ["an absent program", 'import sys\nsys.exit("zorblax not found on PATH")'],
    ["a scanner's findings", 'print("2 findings")\nraise SystemExit(1)'],
    ["a refusal by its own exception", 'raise RuntimeError("Sign in first.")'],
    ["a message in Chinese", 'raise SystemExit("没有可用的网盘")'],
    ["a question to a person", 'input("Name? ")'],
    ["a later Python", "from typing import SomethingOfTomorrow"],
    ["a file in the user's home", 'import os\nopen(os.path.expanduser("~/notes.db"))'],
    ["a wait for the network", "import time\ntime.sleep(60)  # npm install"],
  ])("not the skill's: %s", async (_, script) => {
    const path = skillFolder(sh("python3 a.py"), { "a.py": script });
    expect((await coached(path, { "execution.timeout_per_command": 3 })).statuses).toEqual(["blocked"]);
  });

  pythonTest.each([
    ["a crash", "print(1 / 0)"],
    ["a crash that is caught", "try:\n  [].push(1)\nexcept Exception as e:\n  raise SystemExit(str(e))"],
    ["a file that it should ship", 'raise SystemExit("assets/page.html not found")'],
    ["no word of why", "raise SystemExit(1)"],
  ])("the skill's: %s", async (_, script) => {
    const path = skillFolder(sh("python3 a.py"), { "a.py": script, "assets/logo.svg": "" });
    expect((await coached(path)).statuses).toEqual(["failed"]);
  });

  pythonTest.each([
    ["a long report with a failed request in it", 'print("row\\n" * 30 + "<urlopen error [Errno -3]>")'],
    ["an error as JSON", "print('{\"success\": false}')"],
    ["its usage", 'print("Usage: a.py FILE")'],
  ])("no pass, though it exits with 0: %s", async (_, script) => {
    expect((await coached(skillFolder(sh("python3 a.py"), { "a.py": script }))).statuses).toEqual([
      "blocked",
    ]);
  });

  pythonTest("a misspelled column is one cause, with the line and its correction", async () => {
    const files = { "total.py": total.replace('"amount"', '"amuont"'), "a.csv": ledger };
    const path = skillFolder(sh("python3 total.py a.csv"), files);
    const { failures } = await coached(path, { "task_generation.probe_boundaries": true });
    const aboutColumn = failures.candidate.filter(({ rootCause }) => rootCause.includes("amuont"));
    expect(aboutColumn).toMatchObject([
      { category: "logic_error", rootCause: "total.py:8: KeyError: 'amuont'" },
    ]);
    expect(aboutColumn[0].fix).toMatch(/row\["amuont"\].* may be meant as .*row\["amount"\]/);
    expect(aboutColumn[0].taskIds.length).toBeGreaterThan(1);
  });

  pythonTest("with scripts and no command, the summary says that nothing was run", async () => {
    expect((await coached(skillFolder("Use the script.", { "a.py": "print(1)" }))).summary).toMatch(
      /was run/,
    );
  });
});

describe("files around the skill", () => {
  const reads = (path) => ({
    "skills/demo/SKILL.md": skillText(sh("bash a.sh")),
    "skills/demo/a.sh": `cat "$(dirname "$0")/${path}"`,
    "skills/base/SKILL.md": skillText("Basics."),
    "skills/base/scripts/lib.sh": "shared",
    "skills/base/.env": "PRIVATE=1",
    "skills/taxes/2024.txt": "private",
    "lib/common.sh": "common",
  });
  async function ran(path) {
    const root = tempFolder(reads(path));
    execSync("git init -q && git add lib", { cwd: root });
    return (await coached(join(root, "skills/demo"))).runs[0];
  }

  pythonTest.each([
    ["../base/scripts/lib.sh", "shared"],
    ["../../lib/common.sh", "common"],
  ])("%s comes along", async (path, answer) => {
    expect(await ran(path)).toMatchObject({ status: "passed", rollout: { answer } });
  });

  pythonTest.each(["../base/.env", "../taxes/2024.txt"])("%s stays behind", async (path) => {
    expect(await ran(path)).toMatchObject({ status: "blocked", rollout: { answer: "" } });
  });
});

describe("what is left alone", () => {
  test("a skill.md that the skill around it links to is not renamed", async () => {
    const root = tempFolder({
      "SKILL.md": skillText("Read [this](ts/skill.md)."),
      "ts/skill.md": skillText("Go."),
    });
    expect(await coached(join(root, "ts"))).toMatchObject({ optimizedDir: null, repairs: [] });
  });

  test("a page named skill.md is not renamed", async () => {
    const result = await coached(tempFolder({ "skill.md": "---\nconcept: skill\n---\n# Skill\n" }));
    expect(result).toMatchObject({ optimizedDir: null, repairs: [] });
  });

  test("a name in prose that differs from a file's by its number is only a suggestion", async () => {
    const result = await coached(
      skillFolder("A `references/schema.md` would help.", { "references/schemas.md": "" }),
    );
    expect(result).toMatchObject({ optimizedDir: null, repairs: [{ suggested: true }] });
  });

  pythonTest.each([
    [
      "a path from a variable",
      sh('python3 "$TOOLS/total.py" a.csv', "python3 ${PLUGIN_ROOT}/bin/total.py a.csv"),
    ],
    [
      "a command under a heading that calls it wrong",
      `#### ❌ Incorrect\n${sh("# First", "python3 total.py", "python3 total.py a.csv --tops 3")}`,
    ],
    ["a command that a comment calls wrong", sh("python3 total.py a.csv --units eur  # Wrong: no such flag")],
    ["a run bit that the reader is told to set", sh("chmod +x go.sh", "./go.sh")],
    ["a flag for one value, where a list is given", sh("python3 total.py a.csv --outs a,b")],
  ])("%s", async (_, body) => {
    const files = { "total.py": total, "a.csv": ledger, "go.sh": "#!/bin/sh\necho 1\n" };
    expect(await coached(skillFolder(body, files))).toMatchObject({ optimizedDir: null, repairs: [] });
  });
});

pythonTest(
  "one bad name does not stop the other packages from being installed",
  async () => {
    const wheels = tempFolder({
      "build/tallylib.py": "VALUE = 7\n",
      "build/tallylib-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tallylib\nVersion: 1.0\n",
      "build/tallylib-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      "build/tallylib-1.0.dist-info/RECORD": "",
    });
    mkdirSync(join(wheels, "index"));
    execSync("python3 -m zipfile -c ../index/tallylib-1.0-py3-none-any.whl *", {
      cwd: join(wheels, "build"),
    });
    const files = { "a.py": "import tallylib\nprint(tallylib.VALUE)", "requirements.txt": "no-such-name\n" };
    const result = await coached(
      skillFolder(sh("pip install tallylib", "python3 a.py"), files),
      { "execution.auto_install_deps": true },
      { HOME: tempFolder(), PIP_NO_INDEX: "1", PIP_FIND_LINKS: join(wheels, "index") },
    );
    expect(result.runs).toMatchObject([{ status: "passed", rollout: { answer: "7\n" } }]);
    expect(result.notices.join()).toContain("Could not install no-such-name");
  },
  120_000,
);
