import { posix } from "node:path";
import type { Capabilities, Language, Script, Skill, TreeFile } from "@skills-coach/core";
import { decode, levelOf } from "@skills-coach/skill-files";
import { type Analysis, unknownInterface } from "./analysis.js";
import { findCommands } from "./commands/find-commands.js";
import { resolveImports } from "./dependencies.js";
import { misnamedRequirements } from "./python/requirements.js";
import { firstErrorLine, type Node, withSyntaxTree } from "./syntax.js";

const languages: [Language, extension: RegExp, shebang: RegExp][] = [
  ["python", /\.py$/i, /python|uv run/],
  ["shell", /\.(sh|bash|zsh)$/i, /\b(ba|z|da)?sh\b/],
  ["typescript", /(?<!\.d)\.([cm]?ts|tsx)$/i, /\b(tsx|ts-node|deno|bun)\b/],
  ["javascript", /\.([cm]?js|jsx)$/i, /\bnode\b/],
];

/** Many skills have no script, and few have more than one language. */
async function analyzerFor(language: Language): Promise<(root: Node) => Analysis> {
  if (language === "python") return (await import("./python/analyze.js")).analyzePython;
  if (language === "shell") return (await import("./shell/analyze.js")).analyzeShell;
  return (await import("./javascript/analyze.js")).analyzeJavaScript;
}

const largestParsed = 2 ** 20;
/** The shell grammar takes memory by the square of a pipeline's length, and running out ends it for good. */
const mostPipes = 2000;

function languageOf(path: string, file: TreeFile): Language | undefined {
  if (posix.extname(path)) return languages.find(([, extension]) => extension.test(path))?.[0];
  const shebang = /^\uFEFF?#!.*/.exec(file.content.toString("utf8", 0, 200))?.[0] ?? "";
  return languages.find(([, , pattern]) => pattern.test(shebang))?.[0];
}

type Parsed = Analysis & Pick<Script, "syntaxErrorLine">;

// Edited copies of a skill share most of their files, so each is parsed once.
const parsed = new WeakMap<TreeFile, Promise<Parsed>>();

/** Claims nothing. */
function unparsed(): Parsed {
  return {
    ...unknownInterface(),
    ...{ inputFormats: [], outputFormats: [], imports: [], environment: [], functions: [] },
    ...{ hasErrorHandling: false, hasValidation: false, changesImportPath: false, isProgram: false },
    syntaxErrorLine: null,
  };
}

async function parse(path: string, file: TreeFile, language: Language): Promise<Parsed> {
  // A larger file is a bundle.
  if (file.content.length > largestParsed) return unparsed();
  const text = decode(file.content);
  if (language === "shell" && text.split(/(?<!\|)\|(?!\|)/, mostPipes + 1).length > mostPipes)
    return unparsed();
  const analyze = await analyzerFor(language);
  return withSyntaxTree(/\.tsx$/i.test(path) ? "tsx" : language, text, (root) => {
    const analysis = analyze(root);
    return {
      ...analysis,
      complete: analysis.complete && !root.hasError,
      // It has a parser of a kind that we don't know, such as a subclass from another file.
      ...(analysis.parser === "none" && /\.parse_(known_)?args\(/.test(text) && unknownInterface()),
      isProgram: analysis.isProgram || text.startsWith("#!"),
      syntaxErrorLine: firstErrorLine(root),
    };
  }).catch((error) => {
    // The script nests too deeply for the stack, or took the parser too long.
    if (error instanceof RangeError) return unparsed();
    throw error;
  });
}

/** Reads what a skill's scripts accept and need, and holds its documented commands against them. */
export async function detectCapabilities(
  skill: Skill,
  options: {
    /** Set to false to list the test files without parsing them, unless SKILL.md names one. */
    tests?: boolean;
  } = {},
): Promise<Capabilities> {
  const analyses = new Map<string, Parsed & { language: Language }>();
  for (const [path, file] of skill.files) {
    const language = languageOf(path, file);
    if (!language) continue;
    if (options.tests === false && levelOf(path) === "test" && !skill.body.includes(posix.basename(path))) {
      analyses.set(path, { ...unparsed(), language });
      continue;
    }
    const analysis = parsed.get(file) ?? parse(path, file, language);
    parsed.set(file, analysis);
    analyses.set(path, { ...(await analysis), language });
  }
  const resolve = resolveImports(skill, analyses);
  const scripts = [...analyses].map(([path, analysis]): Script => {
    const { imports: _, changesImportPath: __, isProgram, ...facts } = analysis;
    const { dependencies, othersMayReadArguments } = resolve(analysis);
    const role = isProgram ? "program" : "module";
    return {
      path,
      role: levelOf(path) === "test" ? "test" : role,
      ...facts,
      ...(facts.parser === "none" && othersMayReadArguments ? unknownInterface() : {}),
      dependencies,
    };
  });
  const misnamed = misnamedRequirements(skill, scripts);
  return {
    scripts,
    commands: findCommands(skill, scripts),
    ...(misnamed.length > 0 && { misnamedRequirements: misnamed }),
  };
}
