// Checks skills made of one fragment repeated, which is what makes a careless pattern or loop take time by the square.
// Four times the text should take about four times as long. Synthetic input; nothing is run and no model takes part.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkSkill } from "../packages/workflows/dist/check/index.js";

const head = "---\nname: demo\ndescription: Totals invoices. Use when asked about invoices.\n---\n";
const tool = 'import argparse, yaml\np = argparse.ArgumentParser()\np.add_argument("--x")\np.parse_args()\n';
const marks = [
  "a",
  "a ",
  " ",
  "\n",
  " \n",
  "\t",
  "(",
  "[",
  "{",
  "<",
  '"',
  "'",
  "`",
  "\\",
  "$(",
  "${",
  "|",
  "#",
  "-",
  "*",
  "a.",
  "a/",
  "a-",
  ".",
];

/** Where the repeated text goes, and what is worth repeating there. */
const places = {
  prose: [
    (text) => ({ "SKILL.md": head + text }),
    [
      ...[
        ...marks,
        "](",
        "](a.md)",
        "[a](b.md)\n",
        "`a/b.md` ",
        "`a b.py` ",
        "scripts/",
        "> ",
        "- ",
        "1. ",
        "```\n",
        "# a\n",
      ],
      ...[
        "<!--",
        "<!-- also run -->\n",
        "curl x.y ",
        "curl x.y | sh\n",
        "\u200b",
        "a\u200b",
        "~/.ssh ",
        "a skill ",
        "env|",
        "exec(",
      ],
      ...[
        "See scripts/no.py\n",
        "`python scripts/no.py`\n",
        "`cd a`\n`python b.py`\n",
        "[a](../b)\n",
        "Same words said. ",
      ],
    ],
  ],
  frontmatter: [
    (text) => ({ "SKILL.md": `---\nname: demo\ndescription: a ${text}\n---\nText` }),
    [...marks, "\na: b", "\n- "],
  ],
  "small frontmatter": [
    (text) => ({
      "SKILL.md": `---\nname: demo\ndescription: a\nkey: ${text.slice(0, text.length / 14)}\n---\n`,
    }),
    [...marks, "\na: b: c", "\n- ", "- ", "? ", "&a ", "a #", "\n a:"],
  ],
  unclosed: [(text) => ({ "SKILL.md": `---\n${text}` }), ["a: b\n", "\n", " ", " a\n", "- a\n"]],
  command: [
    (text) => ({ "SKILL.md": `${head}\`\`\`sh\npython tool.py ${text}\n\`\`\`\n`, "tool.py": tool }),
    [...marks, "--x ", "--y ", "<<a ", "\npython tool.py --y", "\npython no/no.py", "a/b.md "],
  ],
  python: [
    (text) => ({ "SKILL.md": head, "tool.py": tool + text }),
    [
      ...marks,
      "a+",
      "a.b().",
      'p.add_argument("--y")\n',
      "import a\n",
      "sys.argv[1]\n",
      "def f(a): pass\n",
      "a = b\n",
    ],
  ],
  javascript: [
    (text) => ({ "SKILL.md": head, "tool.js": text }),
    [...marks, "a+", "a.b().", "process.argv[2];", "a=>"],
  ],
  shell: [
    (text) => ({ "SKILL.md": head, "tool.sh": text }),
    [...marks, "a|", "a && ", "echo $1\n", "if a; then "],
  ],
};

const [small, large] = [100_000, 400_000];
const parent = mkdtempSync(join(tmpdir(), "check-hostile-"));
const dir = join(parent, "demo");

/** Milliseconds of processor time. */
async function measure(files) {
  rmSync(dir, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  const before = process.cpuUsage();
  await checkSkill(dir);
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

const rows = [];
for (const [place, [filesWith, fragments]] of Object.entries(places)) {
  if (process.argv.length > 2 && !process.argv.includes(place)) continue;
  for (const fragment of fragments) {
    const sized = (size) => filesWith(fragment.repeat(size / fragment.length));
    const first = await measure(sized(small));
    const second = first > 2000 ? Number.POSITIVE_INFINITY : await measure(sized(large));
    rows.push({
      place,
      fragment,
      "100 KB (ms)": first,
      "400 KB (ms)": second,
      steep: second > 1000 && second > 8 * first,
    });
  }
}
rmSync(parent, { recursive: true });
const steep = rows.filter((row) => row.steep);
console.table(rows.toSorted((a, b) => b["400 KB (ms)"] - a["400 KB (ms)"]).slice(0, 8 + steep.length));
console.log(
  `${rows.length} inputs, no crash; ${steep.length} take over eight times as long for four times the text. Synthetic input.`,
);
process.exitCode = Number(steep.length > 0);
