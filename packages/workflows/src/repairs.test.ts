import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRun } from "@skills-coach/run-manager";
import { hashTree, readSkill, readTree } from "@skills-coach/skill-files";
import {
  hasPython,
  hasSandbox,
  sandboxTest,
  scriptedServer,
  skillFolder,
  skillText,
  tempFolder,
} from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { coach, loadConfig, planChanges } from "./index.js";

const pythonTest = test.runIf(hasSandbox && hasPython);

async function coached(path, { env = { PATH: process.env.PATH }, ...overrides } = {}) {
  const before = hashTree(readTree(path).files);
  const config = loadConfig({ overrides: { "output.runs_directory": tempFolder(), ...overrides } });
  const result = await coach({ path, config, env });
  expect(hashTree(readTree(path).files)).toBe(before);
  return { ...result, read: (file = "SKILL.md") => readFileSync(join(result.optimizedDir, file), "utf8") };
}

const sh = (...commands) => `\`\`\`bash\n${commands.join("\n")}\n\`\`\``;
const tool = `import argparse
p = argparse.ArgumentParser()
p.add_argument("--name", required=True)
p.add_argument("--dry-run", action="store_true")
print(p.parse_args().name)
`;

describe("rules", () => {
  const clean = "---\nname: demo\ndescription: Plain.\n---\nBody\n";
  test.each([
    [
      '---\ndescription: Use when: asked\nmetadata: {"a": 1}\n---\n',
      '---\ndescription: "Use when: asked"\nmetadata: {"a": 1}\n---\n',
    ],
    [
      "---\r\ndescription: Fixes bug #12 fast\r\n---\r\n",
      '---\r\ndescription: "Fixes bug #12 fast"\r\n---\r\n',
    ],
    [
      "---\ndescription: A\nargument-hint: [a] [b]\n---\n",
      '---\ndescription: A\nargument-hint: "[a] [b]"\n---\n',
    ],
    [`\uFEFF${clean}`, clean],
    [`\n\n${clean}`, clean],
    [`<!-- note -->\n${clean}`, clean.replace("Body", "\n<!-- note -->\nBody")],
    [
      "---\nname: demo\ndescription: Plain.\n\n# Title\n",
      "---\nname: demo\ndescription: Plain.\n---\n\n# Title\n",
    ],
  ])("the frontmatter %j becomes %j", async (text, repaired) => {
    expect((await coached(tempFolder({ "SKILL.md": text }))).read()).toBe(repaired);
  });

  pythonTest("a wrong path, a wrong flag and a link are repaired, and no value is copied", async () => {
    const lacking = "python3 scripts/tool.py --dry-run";
    const body = (script, flag, link) =>
      `${sh(`python3 ${script} --name Ada`, `python3 scripts/tool.py --name Bo ${flag}`, lacking)}\n[Guide](${link}#top)`;
    const files = { "scripts/tool.py": tool, "docs/Guide.md": "" };
    const result = await coached(skillFolder(body("tool.py", "--dry_run", "docs/guide.md"), files));
    expect(result.read()).toBe(skillText(body("scripts/tool.py", "--dry-run", "docs/Guide.md")));
    expect(result).toMatchObject({ verdict: "better", rollouts: 0 });
    expect(result.summary).toBe("3 repairs are proven by exact checks. 2 checks still fail.");
  });

  pythonTest("a repair that no run backs is a suggestion, which is made only when it is named", async () => {
    const body = (link, notes) => `[Guide](${link}) and [notes](${notes}).`;
    const path = skillFolder(body("guide.md", "notes.md"), { "Guide.md": "", "docs/notes.md": "" });
    const result = await coached(path);
    expect(result.read()).toBe(skillText(body("Guide.md", "notes.md")));
    const { id } = result.repairs.find(({ suggested }) => suggested);
    const run = findRun(dirname(result.runDir), "latest");
    expect(planChanges(run).diff).not.toContain("docs/notes.md");
    const application = planChanges(run, { only: [id] });
    expect(application.proven).toBe(false);
    application.apply();
    expect(readSkill(path).body).toContain(body("guide.md", "docs/notes.md"));
  });

  pythonTest.each([
    ["says that it found no file", { "a.py": 'print("File not found")' }],
    ["needs a file beside the skill", { "a.py": 'open("lib/../../shared/a.txt")', "lib/b.txt": "" }],
    [
      "needs a package with the name of a folder",
      { "a.py": "import pptxx", "docs/pptxx/a.md": "Needs `pptxx`." },
    ],
  ])("a command that %s has neither passed nor failed", async (_, files) => {
    const { exact } = await coached(skillFolder(sh("python3 a.py"), files));
    expect(exact.find(({ source }) => source === "command").baseline.status).toBe("blocked");
  });

  pythonTest("scripts that can't start get their run bit, shebang and line ends", async () => {
    const files = { "a.py": "print(1)\n", "b.sh": "cd .\r\n" };
    const result = await coached(skillFolder(sh("./a.py", "bash b.sh"), files));
    expect([result.read("a.py"), result.read("b.sh")]).toEqual([
      "#!/usr/bin/env python3\nprint(1)\n",
      "cd .\n",
    ]);
    expect(statSync(join(result.optimizedDir, "a.py")).mode & 0o100).toBe(0o100);
    expect(result.exact.filter(({ source }) => source === "command")).toMatchObject(
      Array(2).fill({ baseline: { status: "failed" }, candidate: { status: "passed" } }),
    );
  });

  pythonTest("undeclared packages are suggested, and an unknown one's name is not guessed", async () => {
    const script = '# /// script\n# dependencies = ["requests"]\n# ///\nimport os, yaml, requests, oddlib';
    const path = skillFolder("Handles requests.", { "a.py": script });
    const result = await coached(path);
    expect(result).toMatchObject({ verdict: "inconclusive", optimizedDir: null });
    const only = result.repairs.map(({ id }) => id);
    const { diff } = planChanges(findRun(dirname(result.runDir), "latest"), { only });
    expect(diff).toContain("+PyYAML\n+requests\n");
    expect(diff).toMatch(/pip install -r requirements\.txt[\s\S]*`oddlib`/);
  });

  pythonTest("what only looks wrong is left alone", async () => {
    const body = `Make a script, e.g. \`scripts/rotate.py\`. Save to \`assets/out.json\`. Read \`{lang}/demo/x.md\`.\n\nNeeds \`requests\`.`;
    const result = await coached(skillFolder(body, { "scripts/a.py": "import requests" }));
    expect(result).toMatchObject({ verdict: "unchanged", optimizedDir: null, repairs: [] });
  });

  pythonTest("a defect with no evident repair is reported, not guessed at", async () => {
    const result = await coached(
      skillFolder(sh("python3 tool.py --name A --colour red"), { "tool.py": tool }),
    );
    expect(result).toMatchObject({ verdict: "inconclusive", optimizedDir: null });
    expect(result.failures.candidate).toMatchObject([
      { category: "missing_parameter", affectedFiles: ["SKILL.md"], taskIds: ["commands/task_001"] },
    ]);
  });

  pythonTest("a missing network, key, package or input file is no defect", async () => {
    const files = {
      "net.mjs": 'await fetch("http://127.0.0.1:1234")',
      "key.py": 'import os\nos.environ["SERVICE_TOKEN"]',
      "package.py": "import absent_package",
      "input.py": "import sys\nopen(sys.argv[1])",
      "requirements.txt": "absent-package",
    };
    const body = sh("node net.mjs", "python3 key.py", "python3 package.py", "python3 input.py mine.csv");
    const result = await coached(skillFolder(body, files), { "task_generation.probe_boundaries": false });
    expect(result.verdict).toBe("unchanged");
    expect(result.failures.candidate.map(({ rootCause }) => rootCause)).toEqual([
      "It needs the network, which the sandbox closes.",
      "It needs SERVICE_TOKEN, which the sandbox withholds.",
      "absent_package is not installed here.",
      "It works on files that the user brings.",
    ]);
  });

  sandboxTest("a script that hangs or floods does not stop the rest", async () => {
    const files = { "a.sh": "sleep 600", "b.sh": "yes", "c.sh": "echo ok" };
    const result = await coached(skillFolder(sh("bash a.sh", "bash b.sh", "bash c.sh"), files), {
      "execution.timeout_per_command": 2,
    });
    const statuses = result.exact.flatMap(({ baseline }) => baseline.rollout?.status ?? []);
    expect(statuses).toEqual(["timeout", "flooded", "finished"]);
  });
});

describe("a model", () => {
  const files = {
    "sum.js": "const total = [1, 2].reduse((a, b) => a + b);\nconsole.log(total);\n",
    "ok.js": "console.log(1);\n",
  };
  const fix = { file: "sum.js", passage: "reduse", replacement: "reduce" };

  async function repairedWith(edits, overrides) {
    const server = await scriptedServer(() => ({ json: { change: "A change.", edits } }));
    const settings = {
      model: "local/m",
      "training_free_grpo.markdown_optimization.enabled": false,
      ...overrides,
    };
    return coached(skillFolder(sh("node sum.js", "node ok.js"), files), { env: server.env, ...settings });
  }

  pythonTest("repairs a crash", async () => {
    const result = await repairedWith([fix]);
    expect(result).toMatchObject({ verdict: "better", repairs: [{ by: "model", proven: true }] });
    expect(result.failures.baseline).toMatchObject([
      { category: "logic_error", rootCause: expect.stringContaining("sum.js:1: TypeError") },
    ]);
    expect(readSkill(result.optimizedDir).files.get("sum.js").content.includes("reduce")).toBe(true);
  });

  pythonTest.each([
    ["It still fails", [{ ...fix, replacement: "redoos" }]],
    ["It breaks node ok.js", [fix, { file: "ok.js", passage: "1", replacement: "missing" }]],
    ["no longer parses", [{ ...fix, replacement: "(" }]],
    ["removes a documented command", [{ file: "SKILL.md", passage: "node sum.js\n", replacement: "" }]],
    ["outside the skill's folder", [fix, { file: "../x.js", passage: "", replacement: "x" }]],
    ["the code level is turned off", [fix], { "grpo.optimization_levels": ["skill_md"] }],
  ])("is turned down, twice at most, when: %s", async (evidence, edits, overrides = {}) => {
    const result = await repairedWith(edits, overrides);
    expect(result.optimizedDir).toBeNull();
    expect(result.repairs).toMatchObject(
      Array(2).fill({ proven: false, evidence: expect.stringContaining(evidence) }),
    );
  });
});

describe("after a repair of the instructions alone", () => {
  const withScript = (source) =>
    coached(
      skillFolder(`See [the guide](guide.md).\n\n${sh("node run.js")}`, { "Guide.md": "", "run.js": source }),
    );

  sandboxTest("a command that passed is not run again", async () => {
    const { verdict, runDir } = await withScript("console.log(1)");
    expect(verdict).toBe("better");
    expect(readFileSync(join(runDir, "journal.jsonl"), "utf8").match(/"type":"rollout"/g)).toHaveLength(1);
  });

  sandboxTest("one whose script reads Markdown is, and can turn the repair down", async () => {
    const { repairs } = await withScript(
      'process.exit(+require("fs").readFileSync("SKILL.md").includes("Guide"))',
    );
    expect(repairs).toMatchObject([
      { proven: false, evidence: expect.stringContaining("It breaks node run.js") },
    ]);
  });
});
