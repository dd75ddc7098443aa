import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  CoachError,
  clip,
  isCoachError,
  type ModelRequest,
  messageOf,
  parseJsonInput,
  shellQuote,
  type ToolCall,
} from "@skills-coach/core";
import { resolveInside } from "@skills-coach/sandbox";
import { decode } from "@skills-coach/skill-files";
import * as z from "zod";
import type { AgentSession } from "./agent.js";
import { stepLoads } from "./skill-use.js";

interface ToolResult {
  output: string;
  failed: boolean;
}

interface Tool {
  definition: NonNullable<ModelRequest["tools"]>[number];
  call(input: string, session: AgentSession): Promise<ToolResult> | string;
}

const longestOutput = 30_000;
const largestRead = 20 * 2 ** 20;

function tool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  use: (input: Input, session: AgentSession) => Promise<ToolResult> | string,
): Tool {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
  return {
    definition: { name, description, schema: jsonSchema },
    call: (input: string, session: AgentSession) =>
      use(parseJsonInput(schema, input, "The tool's input"), session),
  };
}

/** Opening a pipe or a device could wait for ever. */
function regularFile(session: AgentSession, path: string): string {
  const file = resolveInside(session.dir, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > largestRead)) {
    throw new CoachError("input", `${path} is not a regular file of a size that can be read.`);
  }
  return file;
}

const tools = [
  tool(
    "load_skill",
    "Get a skill's full instructions.",
    z.object({ name: z.string() }),
    ({ name }, session) => {
      const found = session.installed.find(({ skill }) => skill.name === name || skill.folder === name);
      if (!found) throw new CoachError("input", `No skill is named ${name}.`);
      const { skill, folder } = found;
      const body = skill.body.replace(/\{baseDir\}|\$\{CLAUDE_SKILL_DIR\}/g, () => folder);
      return `The skill's own files are in ${folder}, and its relative paths start there.\n\n${body}`;
    },
  ),
  tool(
    "bash",
    "Run a shell command in the working folder.",
    z.object({ command: z.string() }),
    async ({ command }, session) => {
      const { status, exitCode, stdout, stderr } = await session.run(command);
      if (status === "timeout") session.progress.status = "timeout";
      const ending = status === "finished" ? `exit code ${exitCode}` : `stopped: ${status}`;
      return {
        output: clip(`${stdout}${stderr}\n[${ending}]`.trimStart(), longestOutput),
        failed: exitCode !== 0,
      };
    },
  ),
  tool("read_file", "Read a text file.", z.object({ path: z.string() }), ({ path }, session) => {
    return clip(decode(readFileSync(regularFile(session, path))), longestOutput) || "[empty file]";
  }),
  tool(
    "write_file",
    "Create or replace a text file.",
    z.object({ path: z.string(), content: z.string() }),
    (input, session) => {
      const file = regularFile(session, input.path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, input.content);
      return `Wrote ${input.path}.`;
    },
  ),
];

const webFetch = tool(
  "web_fetch",
  "Read a web page as text.",
  z.object({ url: z.url({ protocol: /^https?$/ }) }),
  async ({ url }, session) => {
    // From inside the sandbox, so that it reaches no more than any other command does.
    const { stdout, stderr, exitCode } = await session.run(
      `curl -sSfL --globoff --compressed --max-time 20 --url ${shellQuote(url)}`,
    );
    if (!stdout) return { output: stderr || "[empty page]", failed: exitCode !== 0 };
    const isHtml = /<(!doctype html|html|body)\b/i.test(stdout.slice(0, 2000));
    const text = isHtml ? (await import("./page-text.js")).pageText(stdout) : stdout;
    return { output: clip(text, longestOutput), failed: false };
  },
);

/** The agent's own tools, and the task's stubs. */
export function toolsFor({ task, web }: AgentSession): Tool[] {
  const stubs = (task.tools ?? []).map(({ server, name, description, input_schema, result }) => ({
    definition: { name: `${server}__${name}`, description, schema: input_schema },
    call: () => (typeof result === "string" ? result : JSON.stringify(result)),
  }));
  return [...tools, ...(web ? [webFetch] : []), ...stubs];
}

/** A call that goes wrong is a result for the agent to read, not an exception. */
export async function callTool(
  available: Tool[],
  call: ToolCall,
  session: AgentSession,
): Promise<ToolResult> {
  const found = available.find(({ definition }) => definition.name === call.name);
  if (!found) return { output: `No tool is named ${call.name}.`, failed: true };
  try {
    const given = await found.call(call.input, session);
    const result = typeof given === "string" ? { output: given, failed: false } : given;
    const step = { type: "tool" as const, tool: call.name, input: call.input, ...result };
    for (const { skill } of session.installed) if (stepLoads(step, skill)) session.loaded(skill);
    return result;
  } catch (error) {
    if (session.signal?.aborted || isCoachError(error, "sandbox", "outage")) throw error;
    return { output: messageOf(error).replaceAll(`${session.dir}/`, ""), failed: true };
  }
}
