import { findSecrets } from "./find-secrets.js";

const secretName = /KEY|TOKEN|SECRET|PASS|PWD|AUTH|CRED|COOKIE|PHRASE|PRIVATE|SESSION|WEBHOOK|DSN/i;
/** A few words or small numbers, as in `production`, `eu-west-1`, `/srv/data` or `https://staging.example.com`. */
const plainWord = /^([A-Z]?[a-z]{0,14}|[A-Z]{1,14})\d{0,5}$/;
const mostPlainWords = 6;

/** Whether a value reads as a setting or a placeholder, which there is no reason to hide. */
export function isPlainValue(value: string): boolean {
  const parts = value.split(/[-_./: ]+/);
  return (
    parts.length <= mostPlainWords &&
    parts.every((part) => plainWord.test(part)) &&
    findSecrets(value).length === 0
  );
}

/** The values of those named variables that are secrets: by their name, or because they are not plain. */
export function secretValues(names: readonly string[], env: Record<string, string | undefined>): string[] {
  return names.flatMap((name) => {
    const value = env[name]?.trim();
    return value && (secretName.test(name) || !isPlainValue(value)) ? value : [];
  });
}
