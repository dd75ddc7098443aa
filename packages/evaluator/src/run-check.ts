import { isDeepStrictEqual } from "node:util";
import {
  type Check,
  type CheckResult,
  clip,
  type FileTree,
  findStackTrace,
  oneLine,
  type Rollout,
  toolName,
  totalTokens,
  transcriptText,
} from "@skills-coach/core";
import { withDeadline } from "@skills-coach/sandbox";
import { decode } from "@skills-coach/skill-files";
import type { query } from "jsonpath-rfc9535";

type Outcome = Omit<CheckResult, "check">;
type PureCheck = Exclude<Check, { type: "judge" | "script" }>;
type TextCheck = Extract<
  Check,
  { type: "contains" | "not_contains" | "matches" | "not_matches" | "json_path" | "json_schema" }
>;

function parseJson(text: string): { value: Parameters<typeof query>[0] } | undefined {
  // An agent that is asked for JSON often answers with a code block.
  const block = /```(?:json)?[^\S\n]*\n([\s\S]*?)```/.exec(text)?.[1];
  for (const candidate of [text, block ?? ""]) {
    try {
      return { value: JSON.parse(candidate) };
    } catch {}
  }
}

async function checkText(check: TextCheck, text: string): Promise<Outcome> {
  const seen = text.trim() === "" ? "It is empty." : `It reads: ${clip(oneLine(text), 240)}`;
  if (check.type === "contains" || check.type === "not_contains") {
    const found = check.ignore_case
      ? text.toLowerCase().includes(check.value.toLowerCase())
      : text.includes(check.value);
    return { passed: found === (check.type === "contains"), evidence: seen };
  }
  if (check.type === "matches" && check.count !== undefined) {
    const times = withDeadline(
      check.pattern,
      () => [...text.matchAll(new RegExp(check.pattern, `${check.flags ?? ""}g`))].length,
    );
    return { passed: times === check.count, evidence: `It matches ${times} times.` };
  }
  if ("pattern" in check) {
    const match = withDeadline(check.pattern, () => new RegExp(check.pattern, check.flags).exec(text));
    const evidence = match ? `Found: ${clip(oneLine(match[0]), 240)}` : seen;
    return { passed: Boolean(match) === (check.type === "matches"), evidence };
  }
  const json = parseJson(text);
  if (!json) return { passed: false, evidence: `It is not JSON. ${seen}` };
  if (check.type === "json_path") {
    const { query } = await import("jsonpath-rfc9535");
    const found = withDeadline(check.query, () => query(json.value, check.query));
    const passed = found.some(
      (value) => check.equals === undefined || isDeepStrictEqual(value, check.equals),
    );
    return { passed, evidence: `The query gives ${clip(JSON.stringify(found), 240)}` };
  }
  const { Validator } = await import("@cfworker/json-schema");
  // The validator refuses a draft that it does not know, and reads a schema that names none as 2020-12.
  const { $schema: _draft, ...schema } = structuredClone(check.schema);
  const { valid, errors } = withDeadline(JSON.stringify(check.schema), () =>
    new Validator(schema).validate(json.value),
  );
  return { passed: valid, evidence: errors.at(-1)?.error ?? "It fits." };
}

function checkTools(
  check: Extract<Check, { type: "tool_called" | "tool_order" }>,
  { transcript }: Rollout,
): Outcome {
  const calls = transcript.filter((step) => step.type === "tool");
  const evidence = `Tools called: ${clip(calls.map(({ tool }) => tool).join(", "), 240) || "none"}`;
  const isNamed = (tool: string, wanted = "") => wanted === "*" || toolName(tool) === toolName(wanted);
  if (check.type === "tool_order") {
    const reached = calls.reduce((done, { tool }) => done + Number(isNamed(tool, check.tools[done])), 0);
    return { passed: reached === check.tools.length, evidence };
  }
  const {
    input = "",
    input_pattern: pattern,
    max = Number.POSITIVE_INFINITY,
    min = check.max === undefined ? 1 : 0,
  } = check;
  const fits = (text: string) =>
    text.includes(input) && (!pattern || withDeadline(pattern, () => new RegExp(pattern).test(text)));
  const times = calls.filter((call) => isNamed(call.tool, check.tool) && fits(call.input)).length;
  return { passed: times >= min && times <= max, evidence };
}

/** Runs a check that needs nothing but the rollout and the workspace's files as they ended. */
export async function runCheck(check: PureCheck, rollout: Rollout, files: FileTree): Promise<Outcome> {
  switch (check.type) {
    case "file_exists":
    case "file_absent": {
      const { default: picomatch } = await import("picomatch");
      const found = withDeadline(check.path, () => {
        const fits = picomatch(check.path, { dot: true });
        return [...files.keys()].some((path) => `${path}/`.startsWith(`${check.path}/`) || fits(path));
      });
      const evidence = `Files written: ${clip([...rollout.outputs.keys()].join(", "), 240) || "none"}`;
      return { passed: found === (check.type === "file_exists"), evidence };
    }
    case "exit_code": {
      const { exitCode } = rollout;
      const passed = check.value === "nonzero" ? Boolean(exitCode) : exitCode === check.value;
      return { passed, evidence: exitCode === null ? "No command ended by itself." : `It is ${exitCode}.` };
    }
    case "no_crash": {
      const trace = findStackTrace(rollout.stderr);
      const killed = rollout.exitCode === null || rollout.exitCode > 128;
      return {
        passed: !trace && !killed,
        evidence: trace ?? (killed ? "It was killed." : "It ended cleanly."),
      };
    }
    case "skill_loaded":
      return {
        passed: rollout.skillLoaded,
        evidence: rollout.skillLoaded ? "It was." : "The agent never loaded it.",
      };
    case "tool_called":
    case "tool_order":
      return checkTools(check, rollout);
    case "within_limits": {
      const [tokens, seconds] = [totalTokens(rollout.usage), rollout.durationMs / 1000];
      const passed = tokens <= (check.tokens ?? tokens) && seconds <= (check.seconds ?? seconds);
      return { passed, evidence: `It took ${tokens} tokens and ${seconds} s.` };
    }
    default: {
      if (check.stream === "transcript") return checkText(check, transcriptText(rollout));
      if (check.path === undefined) return checkText(check, check.stream ? rollout.stderr : rollout.answer);
      const file = files.get(check.path);
      return file
        ? checkText(check, decode(file.content))
        : { passed: false, evidence: `${check.path} does not exist.` };
    }
  }
}
