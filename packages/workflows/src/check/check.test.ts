import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { skillFolder, skillText, tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkSkill, checkSkills } from "./index.js";

const brief = ({ findings }) =>
  findings.filter(({ severity }) => severity !== "info").map(({ severity, rule }) => `${severity} ${rule}`);
const check = async (body, files) => brief(await checkSkill(skillFolder(body, files)));
const sh = (command) => `\`\`\`sh\n${command}\n\`\`\``;
const skill = (name, description, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nText.\n`;

describe("frontmatter", () => {
  test.each([
    [skill("demo", "Totals: by month"), ["warning unquoted-value"]],
    [skill("demo", "Totals", "argument-hint: [a] [b]\n"), ["error unquoted-value", "warning agent-key"]],
    [skill("demo", "Finds the #1 seller"), ["warning description-cut"]],
    [skill("demo", "語".repeat(1024)), []],
    [skill("demo", "a".repeat(1025)), ["warning description-too-long"]],
    [skill("Demo", "Totals"), ["warning name-format", "warning name-mismatch"]],
    [skill("a".repeat(65), "Totals"), ["error name-too-long", "warning name-mismatch"]],
    [
      skill("demo", "Totals", "allowed_tools: Read\nmetadata: none\n"),
      ["warning unknown-key", "warning field-value"],
    ],
    [skill("demo", "Totals", "name: again\n"), ["error frontmatter-invalid"]],
    [skill("demo", '""'), ["error description-missing"]],
    [`\n${skill("demo", "Totals")}`, ["error frontmatter-not-first"]],
    [skill("demo", "Totals").replaceAll("\n", "\r\n"), []],
    ["", ["error frontmatter-missing"]],
  ])("%j", async (text, expected) => {
    expect(await check("", { "SKILL.md": text })).toEqual(expected);
  });

  test("a key is respelled only where that is evident", async () => {
    const text = skill("demo", "Totals", "allowed_tools: Read\nagents: [a]\nName: Demo\n");
    const { findings } = await checkSkill(skillFolder("", { "SKILL.md": text }));
    expect(findings[0].fix).toBe(
      "Change allowed_tools to allowed-tools. Put keys of your own under metadata, or list them in check.allowed_keys.",
    );
  });

  test("what breaks in another agent only is a warning", async () => {
    const paths = [skillFolder("", { "SKILL.md": `\uFEFF${skillText("Hi")}` })];
    expect(await checkSkills({ paths, agents: ["codex"] })).toMatchObject({ passed: false });
    expect(await checkSkills({ paths, agents: ["claude-code"] })).toMatchObject({
      passed: true,
      totals: { warning: 1 },
    });
  });
});

describe("links, paths and commands", () => {
  const files = {
    "references/Guide.md": "Text.",
    "scripts/total.py":
      'import argparse\np = argparse.ArgumentParser()\np.add_argument("--month")\np.parse_args()\n',
  };

  test.each([
    ["See [the rules](references/rules.md).", "error broken-link"],
    ["See [the guide](references/guide.md#top).", "error broken-link"],
    ["Run `scripts/report.py` to generate the output.", "error missing-file"],
    ["1. Load the rules (references/rules.md)", "error missing-file"],
    ["The rules are in references/rules.md.", "error missing-file"],
    ["- `references/rules.md`: how to write the output", "error missing-file"],
    [sh("python {baseDir}/scripts/none.py"), "error missing-script"],
    [sh("python scripts/total.py \\\n  --year 1"), "error unknown-argument"],
    [sh("python total.py"), "warning script-folder"],
    ["- `references/rules.md`: the rules (planned)", "warning stale-reference"],
    ["![Screen](images/screen.png)", "warning stale-reference"],
    ["See [the other](../other/SKILL.md).", "warning dead-outside-link"],
    ["See [the original](../../skills/demo/notes.md).", "warning dead-outside-link"],
    [`Use the pdf-tools skill:\n${sh("python scripts/split.py")}`, "warning missing-script"],
  ])("%s", async (body, expected) => {
    expect(await check(body, files)).toEqual([expected]);
  });

  test.each([
    "See [the guide](references/Guide.md#top) and [the site](https://x.test/a.md).",
    "Keep helpers small, e.g. `scripts/rotate.py`.",
    "Save the result to `assets/result.html`. The log is `assets/audit.log`.",
    "Read `references/partN.md`, or `references/<topic>.md`.",
    "```md\n[Link](references/none.md)\n```",
    sh("python scripts/total.py --mon 3 | jq --raw-output ."),
    sh("python SCRIPTS/other.py"),
    "See [the other](~/.claude/skills/other/SKILL.md) and [a topic](references/reference-file.md).",
    "Read `~/.acme-skills/demo/EXTEND.md`.",
  ])("no defect: %s", async (body) => {
    expect(await check(body, files)).toEqual([]);
  });

  test("a flag that takes many values swallows the last word, unless -- precedes it", async () => {
    const script = {
      "a.py":
        'import argparse\np = argparse.ArgumentParser()\np.add_argument("file")\np.add_argument("-e", nargs="+")\np.parse_args()\n',
    };
    expect(await check(sh("python a.py -e A=1 in.xml"), script)).toEqual(["warning missing-argument"]);
    expect(await check(sh("python a.py -e A=1 -- in.xml"), script)).toEqual([]);
  });

  test("a broken link is an error only in a document that SKILL.md leads to", async () => {
    const notes = { "docs/notes.md": "See [more](more.md)." };
    expect(await check("Read docs/notes.md first.", notes)).toEqual(["error broken-link"]);
    expect(await check("Hi", notes)).toEqual(["warning broken-link"]);
  });

  test("a finding has its file, line and fix", async () => {
    const { findings } = await checkSkill(skillFolder("One.\n\nRead `references/guide.md`.", files));
    expect(findings[0]).toMatchObject({
      file: "SKILL.md",
      line: 8,
      fix: "Change it to references/Guide.md.",
    });
  });

  test("packages and keys must be named, and a heading names none", async () => {
    const script = { "run.py": 'import os, pandas\nos.environ["SHOP_API_KEY"]\n' };
    const both = ["warning undeclared-dependency", "warning undeclared-variable"];
    expect(await check("## Prerequisites\n\nWe like pandas.", script)).toEqual(both);
    expect(await check("- pandas 2\n- `SHOP_API_KEY`", script)).toEqual([]);
  });
});

describe("a collection", () => {
  const pdf = "Extracts tables and figures from scanned PDF invoices. Use when a PDF holds tables.";

  test("has its namesakes, rivals, nested and linked skills named", async () => {
    const root = tempFolder({
      "one/mail/SKILL.md": skill("mail", "Sends email."),
      "two/mail/SKILL.md": skill("mail", "Sorts an inbox."),
      "pdf/SKILL.md": skill("pdf", pdf),
      "tables/SKILL.md": skill("tables", pdf.replace("Extracts", "Carefully extracts")),
      "manual/SKILL.md": skill("manual", pdf, "disable-model-invocation: true\n"),
      "pdf/ocr/SKILL.md": `${skill("ocr", "Reads handwriting in a PDF.")}See [this](none.md).`,
    });
    symlinkSync(skillFolder("Hi"), join(root, "demo"));
    const { skills } = await checkSkills({ paths: [root], disable: ["agent-key"] });
    expect(skills.map((item) => [basename(item.path), ...brief(item)])).toEqual([
      ["demo", "warning linked-skill"],
      ["manual"],
      ["mail", "warning duplicate-name"],
      ["pdf", "warning similar-description"],
      ["ocr", "error broken-link", "warning nested-skill"],
      ["tables", "warning similar-description"],
      ["mail", "warning duplicate-name"],
    ]);
    expect(skills[1].tokens).toEqual({ always: 0, loaded: 2 });
    expect(skills[3].tokens.always).toBe(22);
  });

  test("is checked to its end, whatever is wrong with one skill", async () => {
    const root = tempFolder({
      "a/SKILL.md": Buffer.from(skillText("Hi"), "utf16le"),
      "b/SKILL.md": skill("b", "Sends email."),
      "c/notes.md": "",
      "d/SKILL.md": skill("d", "Sorts an inbox."),
    });
    execFileSync("mkfifo", [join(root, "b/pipe.md")]);
    symlinkSync("gone.md", join(root, "c/SKILL.md"));
    const { skills } = await checkSkills({ paths: [root] });
    expect(skills.map(brief)).toEqual([
      ["error unreadable"],
      ["error unreadable-file"],
      ["error unreadable"],
      [],
    ]);
    expect(skills[2].findings[0].message).toBe("SKILL.md is a link that leads nowhere.");
  });

  test("a folder with no skill, and a rule that does not exist, are refused", async () => {
    await expect(checkSkills({ paths: [tempFolder()] })).rejects.toThrow("There is no SKILL.md under");
    await expect(checkSkills({ paths: [], disable: ["broken_link"] })).rejects.toThrow(
      "Did you mean broken-link?",
    );
  });
});

const fragments = [
  ...[
    "---\n",
    "name: a\n",
    "description: ",
    "metadata:\n  openclaw: ",
    "toString: ",
    "{a: ",
    "&a ",
    "*a",
    "[",
    "]",
    "}",
    ": ",
  ],
  ...[
    "\n",
    "\r\n",
    "\r",
    "  ",
    "`",
    "```sh\n",
    "](",
    ")",
    "%",
    "../",
    "scripts/a.py ",
    "python ",
    "--x ",
    "| sh",
    "curl a.b ",
  ],
  ...["<!--", "-->", "\u200b", "\u{e0041}", "\uFEFF", "See ", "# ", "> ", "- ", '"', "\\", "語"],
];

test("no text crashes a check, and every finding is on a line of its file", async () => {
  const text = fc.array(fc.constantFrom(...fragments), { maxLength: 40 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, text, async (yaml, body) => {
      const content = `---\n${yaml}\n---\n${body}`;
      const { findings } = await checkSkill(tempFolder({ "SKILL.md": content }));
      for (const { line } of findings) expect(content.split("\n")[line - 1]).toBeDefined();
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 200) },
  );
});
