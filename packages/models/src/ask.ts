import { describeIssues, type Message, type Model } from "@skills-coach/core";
import * as z from "zod";

/** A question and the shape of its answer. Every field must be required, as strict output demands. */
export interface Prompt<T> {
  name: string;
  system: string;
  user: string;
  schema: z.ZodType<T>;
  maxTokens: number;
}

function read<T>(schema: z.ZodType<T>, text: string): { value: T } | { fault: string } {
  try {
    // A server that ignores the schema lets the model wrap its JSON in prose or a code block.
    const parsed = schema.safeParse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
    return parsed.success ? { value: parsed.data } : { fault: describeIssues(parsed.error) };
  } catch {
    return { fault: "it is not valid JSON" };
  }
}

/** Asks for a structured answer and validates it. Gives null after a refusal, or if a second try is no good either. */
export async function ask<T>(
  model: Model,
  { name, system, user, schema, maxTokens }: Prompt<T>,
  options: { temperature?: number; signal?: AbortSignal } = {},
): Promise<T | null> {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
  const output = { name, schema: jsonSchema };
  const isUsable = (text: string) => "value" in read(schema, text);
  let messages: Message[] = [{ role: "user", text: user }];
  for (let attempt = 0; attempt < 2; attempt++) {
    const { temperature, signal } = options;
    const { message, cutOff, refused } = await model.complete({
      system,
      messages,
      output,
      maxTokens,
      temperature,
      signal,
      isUsable,
    });
    if (refused) return null;
    const result = read(schema, message.text);
    if ("value" in result) return result.value;
    const correction = cutOff
      ? "Your last reply was too long and was cut off. Write a much shorter one."
      : `Your last reply could not be used: ${result.fault}. Reply with JSON that fits this schema: ${JSON.stringify(jsonSchema)}`;
    messages = [{ role: "user", text: `${user}\n\n${correction}` }];
  }
  return null;
}
