import type { StubTool } from "@skills-coach/core";
import * as z from "zod";
import { parseLines, recordsOf } from "./records.js";

const callSchema = z.object({
  id: z.union([z.string(), z.number()]),
  method: z.string(),
  params: z.object({ name: z.string().optional(), protocolVersion: z.string().optional() }).optional(),
});

/** The reply of a stub MCP server to one message, or nothing for a notification. */
export function answerMcp(tools: readonly StubTool[], body: string): object | undefined {
  const [call] = recordsOf(callSchema, parseLines(body));
  if (!call) return undefined;
  const { id, method, params } = call;
  const called = tools.find(({ name }) => name === params?.name);
  const text = typeof called?.result === "string" ? called.result : JSON.stringify(called?.result);
  const results: Record<string, object | undefined> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "stub", version: "1" },
    },
    ping: {},
    "tools/list": {
      tools: tools.map(({ name, description, input_schema }) => ({
        name,
        description,
        inputSchema: input_schema,
      })),
    },
    "tools/call": called && { content: [{ type: "text", text }] },
  };
  const result = results[method];
  return { jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "Not found" } }) };
}
