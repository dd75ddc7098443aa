import { findAssigned } from "./assignments.js";
import { findInPlaces } from "./places.js";
import { findPrivateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { findTokens } from "./tokens.js";
import { unescaped } from "./unescape.js";

const byFormat = [findPrivateKeys, findTokens];
const byPlace = [findInPlaces, findAssigned];

/**
 * The secrets in a text, in order and without overlap. Time is linear in the text's length.
 * With `formatsOnly` it looks for those that their own format gives away, which are the only `sure` ones, in a third of the time.
 */
export function findSecrets(text: string, { formatsOnly = false } = {}): Secret[] {
  const { plain, original } = unescaped(text);
  const found = (formatsOnly ? byFormat : [...byFormat, ...byPlace]).flatMap((find) => find(plain));
  return merged(found).map((secret) => ({
    ...secret,
    start: original(secret.start),
    end: original(secret.end),
  }));
}

const trust = { sure: 2, placeholder: 1, guess: 0 };

/** Joins stretches that overlap, under the label of the one that is best known. */
export function merged(secrets: Secret[]): Secret[] {
  const result: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (!last || secret.start >= last.end) {
      result.push(secret);
      continue;
    }
    last.end = Math.max(last.end, secret.end);
    if (trust[secret.certainty] > trust[last.certainty]) {
      last.label = secret.label;
      last.certainty = secret.certainty;
    }
  }
  return result;
}
