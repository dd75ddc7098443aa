export { findSecrets } from "./find-secrets.js";
export { type RedactOptions, redact, redactDeep } from "./redact.js";
export type { Secret } from "./secret.js";
