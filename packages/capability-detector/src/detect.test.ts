import { skillFromFiles, textTree } from "@skills-coach/skill-files";
import { skillText } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectCapabilities } from "./index.js";

const detect = (files, body = "") =>
  detectCapabilities(skillFromFiles("demo", textTree({ "SKILL.md": skillText(body), ...files })));
const scriptOf = async (path, source, others) => (await detect({ [path]: source, ...others })).scripts[0];

/** An interface on one line; `!` marks what is required. */
function outline({ parameters, subcommands }) {
  const own = parameters.map(
    ({ name, flags, required }) => `${flags.join("/") || name}${required === true ? "!" : ""}`,
  );
  return [...own, ...subcommands.map((sub) => `${sub.name}(${outline(sub)})`)].join(" ");
}

test.each([
  [
    "argparse",
    "a.py",
    `import argparse
def common(p):
    p.add_argument("--json", action="store_true")
def build():
    base = argparse.ArgumentParser(add_help=False)
    base.add_argument("-v", action="count")
    parser = argparse.ArgumentParser()
    sub = parser.add_subparsers()
    p = sub.add_parser("get", parents=[base])
    p.add_argument("key")
    common(p)
    p = sub.add_parser("put")
    for flag in ("--a", "--b"):
        p.add_argument(flag)
    p.add_argument_group("g").add_argument("-o", "--out", required=True)
    return parser`,
    "get(-v --json key!) put(--a --b -o/--out!)",
  ],
  [
    "click",
    "a.py",
    `import click
@click.group()
@click.option("--debug/--no-debug")
def cli(debug): pass
@cli.command()
@click.argument("src")
@click.option("-n", "--count", required=True)
def copy_all(src, count): pass`,
    "--debug/--no-debug copy-all(src! -n/--count!)",
  ],
  [
    "typer",
    "a.py",
    `import typer
app = typer.Typer()
@app.command()
def main(name: str, dry_run: bool = False, n: int = typer.Option(..., "--num"), t: Annotated[str, typer.Option("-t")] = "x"): pass`,
    "name! --dry-run/--no-dry-run --num! -t",
  ],
  [
    "sys.argv",
    "a.py",
    'import sys\nif len(sys.argv) < 2:\n    sys.exit(1)\npath = sys.argv[1]\nquiet = "--quiet" in sys.argv',
    "path! --quiet",
  ],
  ["getopts", "bin/tool", '#!/bin/sh\nwhile getopts "vo:" opt; do :; done', "-v -o"],
  [
    "shell arguments",
    "a.sh",
    'if [ $# -lt 1 ]; then exit 1; fi\nCMD="$1"\ncase "$CMD" in start) ;; stop) ;; esac\nwhile true; do case "$2" in -f|--force) ;; esac; done',
    "cmd! -f/--force start() stop()",
  ],
  [
    "parseArgs",
    "a.ts",
    'const options = { in: { type: "string", short: "i" }, all: { type: "boolean" } } as const;\nconst { values } = parseArgs({ options });\nif (!values.in) throw new Error("x");',
    "--in/-i! --all",
  ],
  [
    "commander",
    "a.js",
    'const { program } = require("commander");\nprogram.option("-d, --debug");\nprogram.command("add <file>").requiredOption("--to <dir>").option("--x [y]");',
    "-d/--debug add(file! --to! --x)",
  ],
  [
    "yargs",
    "a.mjs",
    'import yargs from "yargs";\nyargs().command("run <job>", "", (y) => y.option("fast", {})).option("out", { alias: "o", demandOption: true });',
    "--out/-o! run(job! --fast)",
  ],
  [
    "process.argv",
    "a.cjs",
    'const args = process.argv.slice(2);\nconst file = args[0];\nif (!file) process.exit(1);\nargs.includes("--loud");',
    "file! --loud",
  ],
])("reads %s", async (parser, path, source, expected) => {
  const script = await scriptOf(path, source);
  expect([script.parser, outline(script)]).toEqual([parser, expected]);
});

test.each([
  "p.parse_known_args()",
  "p.add_argument(f'--{name}')",
  "from shared import add_options\nadd_options(p)",
])("an interface with %j is not claimed to be complete", async (line) => {
  const start = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--a')\n";
  expect((await scriptOf("a.py", start)).complete).toBe(true);
  expect((await scriptOf("a.py", start + line)).complete).toBe(false);
});

test("lists third-party dependencies, variables and formats, and neither the standard library nor siblings", async () => {
  const source = `import os, json, csv, helper, yaml, oddlib\nfrom . import x\nfrom PIL import Image
try:\n    import numpy\nexcept ImportError:\n    numpy = None
os.environ["A"]; os.getenv("B"); os.environ["SET"] = "1"; json.load(f); csv.writer(f)`;
  const script = await scriptOf("a.py", source, { "lib/helper.py": "" });
  expect(script.dependencies.map(({ module, package: name, optional }) => [module, name, optional])).toEqual([
    ["yaml", "PyYAML", false],
    ["oddlib", null, false],
    ["numpy", "numpy", true],
    ["PIL", "Pillow", false],
  ]);
  expect(script).toMatchObject({
    environment: ["B", "A"],
    inputFormats: ["json"],
    outputFormats: ["csv"],
    hasErrorHandling: true,
  });

  const node = await scriptOf(
    "a.ts",
    'import "node:fs"; import "path"; import "./b"; import type T from "t"; import "@s/p/deep"; process.env.KEY;',
  );
  expect([node.dependencies.map(({ module }) => module), node.environment]).toEqual([["@s/p"], ["KEY"]]);
});

describe("documented commands", () => {
  const tool = `"""Once took --stale."""
import argparse
p = argparse.ArgumentParser()
p.add_argument("source")
p.add_argument("--format", choices=["json", "csv"])
p.add_argument("--top", type=int)
p.add_argument("--tags", nargs="+")`;
  const commandIn = async (text) =>
    (await detect({ "scripts/t.py": tool }, `\`\`\`bash\n${text}\n\`\`\``)).commands[0];

  test.each([
    ["python scripts/t.py a --form json | other --odd", []],
    ['python scripts/t.py "a --b" \\\n  --top 3  # --note', []],
    ["python scripts/t.py [options]", []],
    ["python scripts/t.py --help", []],
    ["# Wrong:\n# it has no such flag\npython scripts/t.py a --stale", []],
    ["python scripts/t.py a --stale", ["unknown_flag"]],
    ["python scripts/t.py a --format xml", ["invalid_choice"]],
    ["python scripts/t.py --top 3", ["missing_argument"]],
    ["python scripts/t.py --tags x a.csv", ["swallowed_argument"]],
    ["python scripts/gone.py", ["missing_script"]],
  ])("%j has the problems %j", async (text, kinds) => {
    expect((await commandIn(text)).problems.map(({ kind }) => kind)).toEqual(kinds);
  });

  test.each([
    ["$ uv run --with x {baseDir}/scripts/t.py a > out.txt", "python3 scripts/t.py a > out.txt"],
    ["python3 .claude/skills/demo/scripts/t.py skills/demo/x.csv | mail", "python3 scripts/t.py x.csv"],
    ["cd scripts && python t.py a", "cd scripts && python3 t.py a"],
    ["python -m scripts.t a", "python3 -m scripts.t a"],
    ["python scripts/t.py <input file>", null],
    ["python scripts/t.py a --top N", null],
  ])("%j runs as %j", async (text, runnable) => {
    expect((await commandIn(text)).runnable).toBe(runnable);
  });

  test.each([
    "python your_script.py",
    "python skills/other/scripts/t.py",
    "rm -rf scripts/t.py",
    "uv run pytest scripts/t.py",
  ])("%j is not one of the skill's", async (text) => expect(await commandIn(text)).toBeUndefined());

  test("no text crashes the reader, and every word stands where it says", async () => {
    const parts = fc.constantFrom(
      "python scripts/t.py",
      " ",
      "\\\n",
      "\n",
      "'",
      '"',
      "<",
      ">",
      "[",
      "]",
      "$(",
      ")",
      "|",
      "--top",
      "<<E",
      "#",
      "a",
    );
    await fc.assert(
      fc.property(fc.array(parts, { maxLength: 20 }), async (pieces) => {
        const body = `\`\`\`bash\n${pieces.join("")}\n\`\`\``;
        for (const { scriptWord } of (await detect({ "scripts/t.py": tool }, body)).commands) {
          expect(skillText(body).slice(scriptWord.start, scriptWord.end).replace(/["']/g, "")).toBe(
            scriptWord.text,
          );
        }
      }),
      { numRuns: 300 },
    );
  });
});
