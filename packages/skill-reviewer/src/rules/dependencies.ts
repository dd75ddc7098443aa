import { posix } from "node:path";
import { type Dependency, type Edit, escapeRegExp, type Skill, unique } from "@skills-coach/core";
import { decode, markdownFiles, textOf } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import { insert, type Rule, type RuleFinding } from "../rule.js";

const manifest =
  /(^|\/)(requirements[^/]*\.txt|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|package\.json)$/;
const aboutSetup =
  /prerequisit|requir|depend|install|librar|package|set ?up|\bpip3?\b|\bnpm\b|\bneeds?\b|python ?3|--with|import |依存|依赖|必要|前提/i;

/** The start of an item in a list or a table, where a package's name stands when that is the item's subject. */
const itemHead = /^\s{0,12}(?:[-*+|]|\d+\.) (?:[^\s,]{1,60}(?:, | and )){0,20}[^\s,]{1,60}/;

/** Everything in the skill that tells a user what to install. */
function declarations(skill: Skill): { manifests: string; prose: string } {
  const manifests = [...skill.files]
    .filter(([path]) => manifest.test(path))
    .map(([, file]) => decode(file.content));
  const prose = [...markdownFiles(skill).values()].flatMap(({ text, codeSpans }) => {
    const lines = text
      .split("\n")
      .filter((line) => !/^#+ /.test(line) || /`|\b(pip3?|npm|pnpm|uv|yarn) (i|install|add) /.test(line));
    const relevant = lines.map((line) => (aboutSetup.test(line) ? line : (itemHead.exec(line)?.[0] ?? "")));
    return [...relevant, ...codeSpans.map((span) => span.text)];
  });
  return { manifests: manifests.join("\n"), prose: prose.join("\n") };
}

function mentions(text: string, { module, package: name }: Dependency): boolean {
  const names = [module, name ?? module].map((word) => escapeRegExp(word).replace(/[-_]/g, "[-_]"));
  return new RegExp(`(?<![a-z\\d])(${names.join("|")})(?![a-z\\d])`, "i").test(text);
}

function append(skill: Skill, file: string, addition: string): Edit {
  if (!skill.files.has(file)) return { type: "write", file, text: addition };
  const text = textOf(skill.files, file);
  return insert(file, text.length, `${text === "" || text.endsWith("\n") ? "" : "\n"}${addition}`);
}

const setupHeading =
  /^#{2,3} (prerequisites|requirements|dependencies|setup|installation)[ \t]*\r?\n(?:\r?\n)?/gim;

/** An agent reads SKILL.md and nothing else unprompted, so the way to install goes there: with its other needs, if it lists any. */
function tell(skill: Skill, heading: string, command: string): Edit {
  const text = textOf(skill.files, skill.entry);
  const markdown = markdownFiles(skill).get(skill.entry);
  for (const { 0: line, 1: title, index } of text.matchAll(setupHeading)) {
    const end = index + line.length;
    // A comment in a code block can look like a heading.
    if (markdown?.headingAt(end) !== title) continue;
    const gap = text.startsWith("- ", end) ? "" : "\n";
    return insert(skill.entry, end, `- ${heading}: run \`${command}\` in this skill's folder\n${gap}`);
  }
  return append(
    skill,
    skill.entry,
    `\n## ${heading}\n\nInstall what the scripts need, from this skill's folder: \`${command}\`\n`,
  );
}

function declarePython(skill: Skill, packages: string[]): Pick<RuleFinding, "fix" | "edits"> {
  const file =
    [...skill.files.keys()].find((path) => posix.basename(path) === "requirements.txt") ?? "requirements.txt";
  const edits = [append(skill, file, packages.map((name) => `${name}\n`).join(""))];
  if (!skill.body.includes("requirements.txt"))
    edits.push(tell(skill, "Python packages", `pip install -r ${file}`));
  return { fix: `List ${packages.join(", ")} in ${file}.`, edits };
}

// Which package provides these is unknown, and a guess could install a stranger's.
function declareModules(skill: Skill, modules: string[]): Pick<RuleFinding, "fix" | "edits"> {
  const names = modules.map((module) => `\`${module}\``).join(", ");
  const text = `\n## Other Python dependencies\n\nThe scripts need the packages that provide these modules: ${names}\n`;
  return {
    fix: `Name ${modules.join(", ")} as needed in ${skill.entry}.`,
    edits: [append(skill, skill.entry, text)],
  };
}

// A new package.json would change how Node reads the scripts, and the right versions are unknown.
function declareNode(skill: Skill, packages: string[]): Pick<RuleFinding, "fix" | "edits"> {
  const command = `npm install ${packages.join(" ")}`;
  return { fix: `Say in ${skill.entry} to run ${command}.`, edits: [tell(skill, "Node packages", command)] };
}

export const dependencies: Rule = {
  topic: "dependencies",
  title: "Third-party packages are declared",
  find(input) {
    const { skill } = input;
    const needs = ownScripts(input)
      .flatMap(({ path, dependencies }) => dependencies.map((dependency) => ({ ...dependency, path })))
      .filter((need) => !need.optional && (need.ecosystem === "pypi" || need.ecosystem === "npm"));
    if (needs.length === 0) return null;
    const declared = declarations(skill);
    const inlineMetadata = (path: string) =>
      /^# \/\/\/ script[\s\S]*?^# \/\/\/\s*$/m.exec(textOf(skill.files, path))?.[0] ?? "";
    const unlisted = needs.filter((need) => !mentions(declared.manifests + inlineMetadata(need.path), need));
    const undeclared = unlisted.filter((need) => !mentions(declared.prose, need));
    const namesOf = (uses: Dependency[]) => unique(uses.map((use) => use.package ?? use.module)).sort();
    const kindOf = (need: Dependency) => (need.package === null ? "unnamed" : need.ecosystem);

    return [...Map.groupBy(undeclared, kindOf)].map(([kind, uses]): RuleFinding => {
      // The repair lists those that the prose names too, so that one command installs everything.
      // A script's inline list counts for nothing once a requirements.txt stands beside it.
      const absent = needs.filter((need) => !mentions(declared.manifests, need));
      const packages = namesOf(absent.filter((need) => kindOf(need) === kind));
      const declare = { unnamed: declareModules, npm: declareNode }[kind as string] ?? declarePython;
      return {
        subject: `${kind} packages`,
        rule: "undeclared-dependency",
        category: "missing_dependency",
        message: `The scripts import ${namesOf(uses).join(", ")}, which the skill never says to install.`,
        file: uses[0]?.path ?? skill.entry,
        line: uses[0]?.line ?? 1,
        ...declare(skill, packages),
      };
    });
  },
};
