const standInWords =
  /your|example|sample|dummy|fake|placeholder|change[_-]?(?:me|this)|replace|insert|redacted|here|todo|x{3}/i;
const reference = new RegExp(
  [
    /\$+(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d|env:\w+)/,
    /[\w:-]{0,12}\$?\{.*\}?/,
    /\$\(.*/,
    /<[^<>]*>?/,
    /%\(?\w+[%)]?s?|%s:%s/,
    /\[REDACTED(?::[\w-]+)?\]|\[[A-Za-z _-]+\]/,
    /[\w-]{0,16}(?:\.{3}|…|\*{3,}|•+)\w{0,4}/,
  ]
    .map(({ source }) => `^(?:${source})$`)
    .join("|"),
);
const plainWords =
  /^(?:my|the|test|new|old|db|app|user|some)?[_ -]?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|(?:api[_-]?)?key|value|string|str|text|none|null|nil|undefined|true|false|required|optional|any|bytes|boolean|bool|number|int|unknown|include|omit|read|write|inherit)$/i;

/** A variable, a template or an instruction that stands where the secret would. The whole value must be one. */
export function isStandIn(value: string): boolean {
  if (plainWords.test(value) || !/[\p{L}\p{N}]/u.test(value)) return true;
  if (looksRandom(value)) return false;
  if (reference.test(value) && (!value.includes("{") || /\$\{|\{\{|\{[^{}]*\}$/.test(value))) return true;
  return standInWords.test(value) && /^[A-Za-z _.-]+\d{0,3}$/.test(value);
}

/** Holds a run that changes between digits, capitals and small letters more often than words do. */
export function looksRandom(value: string): boolean {
  for (const [run] of value.matchAll(/[A-Za-z0-9]{8,}/g)) {
    const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0;
    const longestMean = /\d/.test(run) ? 3.4 : 2.6;
    if (pieces >= 5 && run.length / pieces <= longestMean) return true;
  }
  return false;
}

/** Whether a person made up this body of a token, as one does for documentation and tests. */
export function looksTyped(body: string): boolean {
  if (
    /example|your|dummy|placeholder|fake|sample|quickstart|redacted|x{5}|0{8}|123456(?:78|$)|abcdefg|a1b2c3|abc123/i.test(
      body,
    )
  ) {
    return true;
  }
  if (/^[a-z]+(?:[ _-][a-z]+){3,}$/.test(Buffer.from(body, "base64").toString("latin1"))) return true;
  if (new Set(body.slice(0, 200)).size < 8) return true;
  // An AWS key id is short and may hold no digit.
  return !/^[A-Z0-9]{16,27}$|[a-f0-9]{24}/.test(body) && !looksRandom(body.replace(/[_+/-]/g, ""));
}
