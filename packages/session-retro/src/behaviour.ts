import type { ToolEvent } from "@skills-coach/agent-clis/logs";

const objection = new RegExp(
  [
    `^(?:no|nope|wrong|stop|wait)(?:[,.!:;]|$| -)(?! ?(?:thanks|thank you|that'?s (?:all|fine|it)))`,
    String.raw`^(?:undo|revert) (?:that|this|it|your)\b|^not (?:that|like that|there|quite)\b|^actually,? (?:no|i|use|don)`,
    String.raw`\bi (?:meant|said|told you|asked (?:you|for)|didn'?t (?:ask|say|want))\b`,
    String.raw`\b(?:that|this|it)(?:'s| is| was) (?:wrong|incorrect|not (?:what|right|it)\b)`,
    String.raw`\byou (?:forgot|missed|broke|ignored|didn'?t|did not|shouldn'?t have|should(?: not)? have|were supposed)\b`,
    String.raw`\bwhy did you\b|\bstill (?:fail|broken|wrong|doesn'?t|does not|not work)|\b(?:that|it) (?:didn'?t|did not) work`,
    "^(?:不对|不是|错了|違います|違う|そうじゃな)",
  ].join("|"),
  "i",
);

/** Whether a request that follows the agent's work objects to it. */
export function isCorrection(request: string): boolean {
  return objection.test(request.slice(0, 300).replaceAll("’", "'").trim());
}

const checking =
  /(?:^|[;&|(\n]\s?|npx |exec |run |-m )(?:\w+=\S{0,80} ){0,3}(?:[\w.-]{0,40}\/){0,4}(?:pytest|unittest|tox|nox|vitest|jest|mocha|playwright|rspec|phpunit|tsc|mypy|pyright|ctest|make|just|gradlew?|mvnw?|bats|xcodebuild|(?:npm|pnpm|yarn|bun|deno|cargo|go|dotnet|swift|mix|rake|bazel|turbo|node)\b[^;&|\n]{0,80}?\b(?:test|check|typecheck|build|verify|vet|clippy)|[\w.-]{0,40}test[\w.-]{0,40}\.sh)\b/;
const running = /(?:^|[;&|] ?)(?:(?:python[\d.]*|node|bash|sh|ruby|php|tsx|uv run|go run|cargo run) |\.\/)/;

/** Whether a command tests or builds the project, or runs one of some files. */
export function exercises(command: string, files: Iterable<string>): boolean {
  if (checking.test(command)) return true;
  return (
    running.test(command) && [...files].some((file) => command.includes(file.split(/[/\\]/).at(-1) ?? file))
  );
}

export function isCode(path: string): boolean {
  return /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|c|cc|cpp|h|hpp|cs|php|sh|scala|exs?|dart|lua|vue|svelte|zig)$/i.test(
    path,
  );
}

/** The file that a call reads, with a tool or with a plain command. */
export function fileRead({ tool, subject }: ToolEvent): string | undefined {
  if (tool === "read_file") return subject;
  return tool === "bash" ? /^(?:cat|nl -ba|sed -n '?[\d,]+p'?) ([\w./@+-]+)$/.exec(subject)?.[1] : undefined;
}

/** Agents name one file now by its full path and now from the session's folder. */
export function relativeTo(cwd: string | undefined, path: string): string {
  if (cwd && path.startsWith(cwd) && /[/\\]/.test(path.charAt(cwd.length))) return path.slice(cwd.length + 1);
  return path.startsWith("./") ? path.slice(2) : path;
}
