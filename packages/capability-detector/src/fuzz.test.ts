import { skillFromFiles, textTree } from "@skills-coach/skill-files";
import { skillText } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { detectCapabilities } from "./index.js";

const programs = {
  "tool.py": `import argparse, sys, os, click, typer
def build(parser, name="--x"):
    parser.add_argument(name, "-x", nargs="+", choices=["a", *KINDS], required=True)
    return parser
p = build(argparse.ArgumentParser(parents=[base]))
sub = p.add_subparsers(dest="c").add_parser("go", aliases=["g"])
for flag in ["--y", f"--{z}"]: sub.add_argument(flag, type=int)
@click.group()
@click.option("--on/--off", default=os.environ["KEY"])
def cli(on): pass
app = typer.Typer()
@app.command("run")
def run(n: int = typer.Option(1, "--n")): print(sys.argv[1:], len(sys.argv) < 3)
try: import yaml
except ImportError: p.parse_args()`,
  "tool.js": `import { parseArgs } from "node:util";
const { program } = require("commander"), [a, , ...b] = process.argv.slice(2);
const options = { x: { type: "string", short: "x" }, ...more };
parseArgs({ options, strict: false });
program.command("go <file> [rest...]").alias("g").requiredOption("-y, --why <n>", "help", 1).parse();
yargs(process.argv).option("z", { choices: ["a"], demandOption: true }).command("do <x>", "", (y) => y).strict();
if (process.argv.length < 4 || b.includes("--v")) process.exit(process.env.KEY);`,
  "tool.sh": `#!/bin/bash
name="\${1:?name}"; [ $# -lt 2 ] && exit 1
f() { echo "$1" "\${2:-b}" "$@"; }
while getopts "a:b" o; do case "$o" in a) shift 2;; *) exit 1;; esac; done
case "$1" in --x|-x) f $2 | jq .;; --y=*) source ./lib.sh;; esac`,
};

const usage = skillText(
  "```sh\npython tool.py go --x a --no\nnode tool.js go f -y 1\nbash tool.sh -a 1 --x\n```",
);

/** Moves, drops and repeats a program's tokens, so that most of it still parses. */
function mutants(source) {
  const tokens = source.match(/\w+|\s+|./g);
  const place = fc.nat(tokens.length);
  return fc.array(fc.tuple(place, fc.nat(4), place, fc.nat(4)), { maxLength: 6 }).map((moves) => {
    const mutant = [...tokens];
    for (const [at, dropped, from, copied] of moves)
      mutant.splice(at, dropped, ...tokens.slice(from, from + copied));
    return mutant.join("");
  });
}

test.each(Object.entries(programs))("no damage to %s crashes the detector", async (path, source) => {
  await fc.assert(
    fc.property(mutants(source), async (text) => {
      const skill = skillFromFiles("demo", textTree({ "SKILL.md": usage, [path]: text }));
      const { scripts, commands } = await detectCapabilities(skill);
      expect(scripts.map((script) => script.path)).toEqual([path]);
      expect(commands.map(({ script }) => script)).toEqual([path]);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
  );
});

test("a script that the parser can't cope with claims nothing, and the next is read as usual", async () => {
  const files = { "a.sh": "a|".repeat(20_000), "b.js": "`".repeat(5000), "tool.js": programs["tool.js"] };
  const { scripts } = await detectCapabilities(
    skillFromFiles("demo", textTree({ "SKILL.md": usage, ...files })),
  );
  expect(scripts.map(({ parameters, subcommands }) => parameters.length + subcommands.length > 0)).toEqual([
    false,
    false,
    true,
  ]);
});
