type Fields = Record<string, unknown>;
type Event = Fields & { type?: string };

const listOf = (value: unknown) => value as Fields[];

function messages({ content, stop_reason, usage, ...message }: Fields): Event[] {
  const { input, text, ...block } = listOf(content)[0] ?? {};
  const isText = block.type === "text";
  const delta = isText
    ? { type: "text_delta", text }
    : { type: "input_json_delta", partial_json: JSON.stringify(input) };
  return [
    {
      type: "message_start",
      message: { ...message, model: "scripted", content: [], usage: { ...Object(usage), output_tokens: 1 } },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
    },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: Object(usage).output_tokens } },
    { type: "message_stop" },
  ];
}

function responses(response: Fields): Event[] {
  return [
    { type: "response.created", response: { id: response.id } },
    ...listOf(response.output).map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response },
  ];
}

function chatCompletions({ choices, usage, id }: Fields): Event[] {
  const message = Object(listOf(choices)[0]?.message);
  const calls = message.tool_calls?.map((call: Fields) => ({ ...call, index: 0 }));
  return [
    { id, choices: [{ index: 0, delta: { ...message, tool_calls: calls } }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason: calls ? "tool_calls" : "stop" }], usage },
  ];
}

/** A whole reply as the server-sent events that its protocol streams it in. */
export function toStream(path: string, reply: object): string {
  const isChat = path.endsWith("/chat/completions");
  const split = path.endsWith("/messages") ? messages : responses;
  const events = (isChat ? chatCompletions : split)({ ...reply });
  const lines = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  return lines.join("") + (isChat ? "data: [DONE]\n\n" : "");
}
