import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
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
import { coach, loadConfig } from "./index.js";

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

  pythonTest(
    "a wrong path, then the wrong flag behind it, and a missing argument are repaired in two rounds",
    async () => {
      const good = "python3 scripts/tool.py --name Ada";
      const body = (second, third, link) => `${sh(good, second, third)}\n[Guide](${link}#top)`;
      const broken = body(
        "python3 tool.py --name Bo --dry_run",
        "python3 scripts/tool.py --dry-run",
        "docs/guide.md",
      );
      const result = await coached(skillFolder(broken, { "scripts/tool.py": tool, "docs/Guide.md": "" }));
      expect(result.read()).toBe(
        skillText(
          body(
            "python3 scripts/tool.py --name Bo --dry-run",
            "python3 scripts/tool.py --dry-run --name Ada",
            "docs/Guide.md",
          ),
        ),
      );
      expect(result).toMatchObject({ verdict: "better", candidate: { score: 1 }, rollouts: 0 });
    },
  );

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

  pythonTest("undeclared packages are declared, and an unknown one's name is not guessed", async () => {
    const result = await coached(
      skillFolder("Handles requests.", { "a.py": "import os, yaml, requests, oddlib" }),
    );
    expect(result.read("requirements.txt")).toBe("PyYAML\nrequests\n");
    expect(result.read()).toMatch(/pip install -r requirements\.txt[\s\S]*`oddlib`/);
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
