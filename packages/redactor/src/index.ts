export { findSecrets } from "./find-secrets.js";
export { redactPersonal } from "./personal.js";
export { type RedactOptions, redact, redactDeep } from "./redact.js";
export type { Secret } from "./secret.js";
export { isPlainValue, secretValues } from "./variables.js";
