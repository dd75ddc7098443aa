export * from "./builders.js";
export * from "./folders.js";
export * from "./programs.js";
export * from "./redis.js";
export * from "./scripted-server.js";
export type { ScriptedReply, ScriptedRequest } from "./wire-formats.js";
