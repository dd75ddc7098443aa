import type { ModelReply, ModelRequest, Tokens } from "@skills-coach/core";

export interface Endpoint {
  name: string;
  apiKey: string;
  baseURL: string;
  timeout: number;
  /** The SDKs retry each request by itself. Ours are retried together, by retry.ts. */
  maxRetries: 0;
  fetch: typeof fetch;
}

/** One wire protocol. It rejects with its SDK's own errors. */
export type Send = (request: ModelRequest) => Promise<Omit<ModelReply, "usage"> & { tokens: Tokens }>;

/** Hosted models may reason before they answer, and that counts against the reply's limit. */
export const reasoningTokens = 8000;
