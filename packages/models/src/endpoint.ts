import type { ModelReply, ModelRequest } from "@skills-coach/core";

export interface Endpoint {
  name: string;
  apiKey: string;
  baseURL: string;
  timeout: number;
  maxRetries: number;
  fetch: typeof fetch;
}

export interface Tokens {
  /** Those read from the cache and written to it included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** What the provider says that it charged. */
  costUsd?: number;
}

/** One wire protocol. It rejects with its SDK's own errors. */
export type Send = (request: ModelRequest) => Promise<Omit<ModelReply, "usage"> & { tokens: Tokens }>;

/** Hosted models may reason before they answer, and that counts against the reply's limit. */
export const reasoningTokens = 8000;
