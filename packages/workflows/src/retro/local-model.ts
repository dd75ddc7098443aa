import { CoachError } from "@skills-coach/core";

export interface LocalModel {
  id: string;
  baseUrl?: string;
}

const loopback = /^(?:localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** Transcripts may go to a server on this machine, and nowhere else. */
export function checkLocalModel({ id, baseUrl = "" }: LocalModel): void {
  const refuse = (cause: string) => {
    const advice = "Use --model local/NAME --base-url http://127.0.0.1:PORT/v1, or leave --model out.";
    throw new CoachError("input", `retro sends nothing off this machine, and ${cause}. ${advice}`);
  };
  if (!id.startsWith("local/")) refuse(`${id} is not a local model`);
  // Ollama answers for these on loopback, and passes the request on.
  if (/[:-]cloud$/i.test(id)) refuse(`${id} runs in its provider's cloud`);
  if (!URL.canParse(baseUrl)) refuse(`${id} has no address`);
  const { hostname } = new URL(baseUrl);
  if (!loopback.test(hostname)) refuse(`${hostname} is not a loopback address`);
}
