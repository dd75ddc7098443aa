import type { Secret } from "./secret.js";
import { isStandIn, looksRandom } from "./values.js";

const keyword = /pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|auth|salt/gi;

const quote = String.raw`\\{0,7}["'\x60]`;
/** Between two lines there may be a diff's sign or a viewer's line number. */
const blank = String.raw`(?:[\s\d+→-]|\\{1,4}[nrt])`;
/** From the keyword to the value: the rest of the name, then one of the ways to give it a value. */
const link = new RegExp(
  String.raw`([\w-]{0,24})(?![\w-])(${[
    `(?:${quote})?,?${blank}{1,24}(?:${quote})?[vV]alue(?:${quote})?[:=] ?`,
    ": ?(?:str|string) ?= ?",
    String.raw`(?:${quote}\]?)?[ \t]{0,24}(?:=>|:=|=(?!=)|:(?!:)|%3D)[ \t]{0,24}`,
    `${quote}, ?(?=${quote})`,
    ">",
    " {1,4}",
  ].join("|")})(${quote})?`,
  "y",
);
/** The next parameter of a query or of a connection string is no part of a value. */
const bareValue = /(?:[^\s"'`\\<&;,]|[&;,](?![A-Za-z_]{2,32}=)){1,64}/y;
const restOfValue = /[^\s"'`\\<&;,]*/y;
const longestQuoted = 512;

const passwordName = /(?:password|passwd|passphrase|(?:[a-z][_.-]|db|pg|ssh)(?:pass|pwd)|secret)\d?$/i;
const tokenName =
  /(?:token|credentials?|(?:^|[_.-])auth|^pwd|^pass|(?:api|access|secret|private|signing|encryption|master|account|license|client|app|auth|subscription|service|admin|shared)[_.-]?key(?:[_-]?(?:base|data))?)\d?$/i;
const secretInName = /password|secret|token(?!s|iz)|api[_-]?key|[_-]key$|salt$/i;
const aboutASecret =
  /(?:id|name|url|uri|path|file|dir|hash|sha\d*|digest|type|arn|ref|at|(?:public|cache|idempotency)[_-]?key)$/i;

const publicToken = /(?:page|continuation|publickey)_?token$/i;

interface Assignment {
  name: string;
  sign: string;
  value: string;
  quoted: boolean;
  /** What follows the value. */
  next: string;
}

/** Values given to a name that says "secret": in code, JSON, YAML, XML, .env files and flags. */
export function findAssigned(text: string): Secret[] {
  const found: Secret[] = [];
  keyword.lastIndex = 0;
  for (let hit = keyword.exec(text); hit; hit = keyword.exec(text)) {
    link.lastIndex = keyword.lastIndex;
    const [, rest, sign, opening] = link.exec(text) ?? [];
    if (sign === undefined) continue;
    const before = text.slice(Math.max(0, hit.index - 40), hit.index);
    const name = `${/(?<!\\)[\w.-]*$/.exec(before)?.[0] ?? ""}${hit[0]}${rest}`;
    if (sign.trim() === "" && !/^--|^aws_|:_auth/.test(name) && !/(?:ENV|set|setx) \w*$/.test(before))
      continue;
    if (!passwordName.test(name) && !tokenName.test(name) && !secretInName.test(name)) continue;
    if (publicToken.test(name)) continue;
    const start = link.lastIndex;
    const quoted = opening ? quotedAt(text, start, opening) : undefined;
    const value = quoted ?? bareAt(text, start);
    let end = start + value.length;
    if (!isSecret({ name, sign, value, quoted: Boolean(opening), next: text.slice(end, end + 4) })) continue;
    // A long value is judged by its start, which keeps the time linear.
    if (quoted === undefined && value.length > 56) end += matchAt(restOfValue, text, end).length;
    found.push({ label: "env-secret", start, end, certainty: "guess" });
    keyword.lastIndex = end;
  }
  return found;
}

function matchAt(pattern: RegExp, text: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

function quotedAt(text: string, start: number, opening: string): string | undefined {
  const rest = text.slice(start, start + longestQuoted);
  let end = rest.indexOf(opening);
  while (end > 0 && rest[end - 1] === "\\") end = rest.indexOf(opening, end + opening.length);
  const value = rest.slice(0, end);
  return end < 0 || value.includes("\n") ? undefined : value;
}

function bareAt(text: string, start: number): string {
  return matchAt(bareValue, text, start).replace(/[,;:)}.]{1,4}$/, "");
}

function isSecret({ name, sign, value, quoted, next }: Assignment): boolean {
  if (value.length < 4 || isStandIn(value)) return false;
  if (/^(?:\w+:\/\/|\.{0,2}\/[a-z._-]+(?:\/|$)|~\/)/.test(value)) return false;
  const environment = /^[A-Z][A-Z\d_]*$/.test(name) && sign === "=";
  if (!quoted && isCode(value) && (!environment || /^[!(]|\($/.test(value))) return false;
  const isMinified = !quoted && !environment && /[:=]$/.test(sign) && /^[\w$]{1,7}[,;})&]/.test(value);
  if (isMinified || /^(?:0x[\dA-F]{1,8}|U?[Ii]nt\d+(?:Array)?)$/.test(value)) return false;
  if (!passwordName.test(name) && !tokenName.test(name)) {
    return !aboutASecret.test(name) && value.length >= 16 && !/\s/.test(value) && looksRandom(value);
  }
  if (/\s/.test(value)) return /pass/i.test(name) && /^[a-z\d]+(?: [a-z\d]+){2,7}$/.test(value);
  if (looksRandom(value) || (value.length >= 16 && /(?:[a-z][A-Z]{2}.*?){2}/.test(value))) return true;
  // Another name, such as that of the variable that holds the secret.
  if (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value) || /^[a-z_.:-]*(?:pass|secret|token|key)[a-z_.-]*$/i.test(value))
    return false;
  if (/^@?[\w.]+\(.*\)$|^\$\w+\$$|\/[${]/.test(value)) return false;
  const mixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (!passwordName.test(name)) return value.length >= (mixed ? 12 : 20) && (mixed || environment);
  if (/,\s?$/.test(sign)) return mixed && /password$/i.test(name);
  if (quoted || environment || mixed || /\w[!@#$%^&*+]/.test(value)) return true;
  return sign.trim() === ":" && value.length >= 6 && /^(?:$|\r|\n|\\+n)/.test(next);
}

/** A call, an index, a member or a pattern, and so not a literal. */
function isCode(value: string): boolean {
  if (/^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:[([]|!$|$)/.test(value)) {
    return /[([.]|::|->/.test(value) && !looksRandom(value);
  }
  return /^[([{/!]/.test(value) && !looksRandom(value);
}
