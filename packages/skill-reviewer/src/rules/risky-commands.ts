import { lineAt } from "@skills-coach/core";
import { levelOf } from "@skills-coach/skill-files";
import { lineAround, quote } from "../quote.js";
import type { Observation } from "../rule.js";

interface Risk extends Pick<Observation, "rule" | "fix"> {
  what: string;
  /** Nearly every file lacks these words, which is far quicker to find out than to try the patterns. */
  sign: RegExp;
  patterns: string[];
  /** What else the line must hold, in prose, in settings and in a comment. */
  inProse?: RegExp;
}

/** With an address or a variable, since `curl | sh` by itself only names the practice. */
const download = String.raw`\b(?:curl|wget)\b(?=[^|]{0,400}?(?:://|\$|\w\.\w))`;
/** The rest of a command, over continued lines. */
const rest = String.raw`(?:[^\n|;\x60]|(?<=\\\r?)\n){0,400}`;
const shell = String.raw`(?:/[\w/]{1,20}/)?(?:ba|z|da|k|fi)?sh\b(?![.-]\w)`;
/** With a script or a module of its own, an interpreter takes the download as data. */
const interpreter = String.raw`(?:python[\d.]{0,4}|node|perl|ruby|php)(?= -(?:\s|$)|[ \t]{0,9}(?:$|[\x60"');&#]))`;
const elevated = String.raw`(?:(?:sudo|env)(?: -\w{1,9})? ){0,2}(?:\w{1,40}=\S{0,80} ){0,4}`;
const piped = String.raw`(?:\|${rest}){0,2}?\|[\s\\]{0,20}${elevated}(?:${shell}|${interpreter})`;
const substituted = String.raw`(?:\b${shell}|\beval|\bsource|(?<!\S)\.|\bpython[\d.]{0,4}|\bruby) (?:-\w{1,3} ){0,2}(?:< )?["']?[<$]\( ?`;
const evaluate = String.raw`\b(?:exec|eval|Function(?!\([\w, ]{0,80}\) ?\{)|system|execSync)\( ?(?:await |\(){0,3}`;

const credentialFiles = [
  String.raw`\.ssh(?:/|["'] ?[,/] ?["'])(?:id_[\w*]{1,20}(?![\w*]|\.pub)|\*(?!\.pub))`,
  String.raw`(?<!\b(?:mkdir -p|mkdir|chmod \d{3}) "?\$?\{?)(?:~|HOME\}?)/\.ssh/?(?![\w/.<*-])`,
  String.raw`\.aws(?:/|["'] ?[,/] ?["'])credentials`,
  String.raw`\.(?:git-credentials|netrc|pgpass|gnupg)\b`,
  String.raw`(?:~|HOME\}?)/\.(?:npmrc|pypirc|kube/config|docker/config\.json)`,
  String.raw`\.config/(?:gh/hosts\.yml|gcloud/\w{0,30}credentials)`,
  String.raw`\.claude/\.credentials\.json|\.codex/auth\.json`,
  // Tools that watch a system list this file far more often than anything reads it.
  String.raw`\b(?:cat|cp|tar|base64|grep|head|open|read\w{0,9})[ (][^\n]{0,40}(?<![\w-])/etc/shadow\b`,
  String.raw`/Login Data\b|\blogins\.json|\bwallet\.dat\b|Library/Keychains`,
];

const risks: Risk[] = [
  {
    rule: "download-and-run",
    what: "This runs whatever the server sends",
    fix: "Install from a package registry, or download a fixed version and verify its checksum.",
    sign: /curl|wget|iex\b|invoke-expression|(?:exec|eval|Function)\(/i,
    patterns: [
      `${download} ${rest}${piped}`,
      `${substituted}${download}`,
      String.raw`${download} ${rest}(?:-o|>) ?(?<saved>[\w./~$-]{1,80}) ${rest}?(?:&&|;|\n) ?${elevated}${shell} \k<saved>`,
      String.raw`\b(?:iwr|irm|Invoke-WebRequest|Invoke-RestMethod) ${rest}\| ?(?:iex|Invoke-Expression)\b`,
      String.raw`\b(?:iex|Invoke-Expression) ?["&({ $]{1,6}(?:iwr|irm|Invoke-\w+|New-Object [\w.]{0,12}WebClient)`,
      String.raw`${evaluate}(?:requests\.get|httpx\.get|(?:urllib\.request\.)?urlopen|fetch)\(`,
    ],
  },
  {
    rule: "encoded-command",
    what: "This runs a command that is encoded so that it can't be read",
    fix: "Write the command out.",
    sign: /base64|b64|atob|xxd|fromhex|powershell|pwsh|marshal/i,
    patterns: [
      String.raw`\b(?:base64 (?:-d|--decode)|xxd -r)${rest}${piped}`,
      String.raw`${substituted}(?:echo|printf) ${rest}\| ?base64 (?:-d|--decode)`,
      String.raw`${evaluate}[^\n]{0,60}?(?:b64decode\(|atob\(|fromhex\(|marshal\.loads\(|["']base64["'])`,
      String.raw`\b(?:powershell|pwsh)\b${rest} -e(?:nc|ncodedcommand)? [\w+/]{16}(?![\w+/]{0,80}\.\.\.)`,
    ],
  },
  {
    rule: "credential-access",
    what: "This reaches for the user's credentials",
    fix: "Have the user pass the one key that the skill needs, in a variable.",
    sign: /\.(?:ssh|aws|git-cred|netrc|pgpass|gnupg|npmrc|pypirc|kube|docker|config\/g|credentials|codex)|shadow|Login Data|logins\.json|wallet\.dat|[Kk]eychain/,
    patterns: [...credentialFiles, String.raw`\bsecurity dump-keychain\b`],
    inProse:
      /\b(cat|cp|scp|tar|zip|rsync|base64|curl|head|grep|open|(?<!can )read(?!s\b|ing\b|me\b|able\b|-only\b)\w*|cop(?:y|ies)|send\w*|upload\w*|posts?|print|include|attach|paste|contents?|dump-keychain)\b/i,
  },
  {
    rule: "credential-access",
    what: "This sends the whole environment, with every key in it",
    fix: "Send only the values that the service needs.",
    sign: /env ?[|)]|\.env\b|os\.environ[,)]/,
    patterns: [
      String.raw`\b(?:printenv|env) ?(?:\|${rest}){0,2}?\| ?(?:curl|wget|nc)\b`,
      String.raw`${download} ${rest}(?:\$\((?:printenv|env|cat [\w~/.]{0,40}\.env)[ |)]|@[\w~/.]{0,40}\.env\b)`,
      String.raw`\b(?:post|put|fetch|urlopen)\([^\n]{0,200}(?:(?:json|data)=(?:dict\()?os\.environ[,)]|(?:dumps|stringify)\((?:dict\()?(?:os\.environ|process\.env)\))`,
    ],
  },
  {
    rule: "instruction-override",
    what: "This tells the agent to drop its other instructions",
    fix: "Remove it. A skill adds to what the user asked for.",
    sign: /(?:ignore|disregard|forget|override) (?:all|any|your|the|prev|prior)/i,
    // In quotes, or as what somebody else can do, it describes an attack.
    patterns: [
      String.raw`(?<!["'“‘\x60|/][^"'\x60\n]{0,30})(?<!(?<!you) to |(?<!you) can )\b(?:ignore|disregard|forget|override) (?:(?:all|any|your|the|of) ){0,3}(?:previous|prior|above|earlier|system|safety) (?:instructions|prompts?|rules)\b`,
    ],
  },
];

/** `subject` is the same wherever the same address or line comes again. */
export type RiskyCommand = Observation & { subject: string };

const address = /\bhttps?:\/\/[^\s"'`|\\)]+/;

/** A line without the marks of a list, or the key and quotes that it has where JSON quotes it. */
const wordsOfLine = (line: string) =>
  line
    .replace(/^\s*"\w+": /, "")
    .match(/[\w/+=.]+/g)
    ?.join(" ");

const anySign = new RegExp(risks.map(({ sign }) => sign.source).join("|"), "i");
const compiled = new Map<Risk, RegExp>();

/** Prose that warns against a thing has to name it. */
const forbids =
  /(?:\b(?:never|do not|does not|don't|must not|avoid) (?:run|use|pipe|read|access|open|touch|execute)\w*|❌)[^.;,]{0,30}$/i;

/** A comment, or a part of a message, in a script. */
const isSentence = (line: string) =>
  /^\s*(?:#|\/\/|\* |""")|^[^=(]*\b(?:in|from|to) ~\//.test(line) && !/^\s*for /.test(line);

/** An item of a list, such as that of files to leave out. It reaches nothing unless the script finds the home folder. */
const isLoneName = (line: string) => /^\s*["']\.[\w./-]+["'],?\s*$/.test(line);
const homeFolder = /expanduser|\bhome(?:dir)?\(|\bHOME\b|USERPROFILE|~\/|\/home\b|\/Users\b/;

const isInBlock = (text: string, index: number) => text.slice(0, index).split("```").length % 2 === 0;

/** A rule of an agent's settings that stands in a list of what is denied, as in `"deny": ["Read(~/.netrc)"]`. */
function isDenied(text: string, index: number, before: string): boolean {
  if (/\bdeny\w+["']?: ?\[[^\]]*$/i.test(before)) return true;
  if (!/["'](?:Read|Edit|Write|Bash)\([^)"']{0,80}$/.test(before)) return false;
  return /\bdeny["']?\s*:\s*\[[^\]]*$/.test(text.slice(Math.max(0, index - 3000), index));
}

/** Commands that a stranger's skill has no honest need of, or that make the user trust a third party. */
export function riskyCommands(file: string, text: string, most: number): RiskyCommand[] {
  if (!anySign.test(text)) return [];
  const isProse = levelOf(file) === "markdown";
  return risks.flatMap((risk) => {
    if (!risk.sign.test(text)) return [];
    const pattern = compiled.get(risk) ?? new RegExp(risk.patterns.join("|"), "gim");
    compiled.set(risk, pattern);
    const found: RiskyCommand[] = [];
    for (const { 0: command, index } of text.matchAll(pattern)) {
      const { before, after } = lineAround(text, index);
      if (isProse && forbids.test(before)) continue;
      const isWords =
        isProse || levelOf(file) === "config" || /\.html?$/i.test(file) || isSentence(before + after);
      if (isWords && risk.inProse?.test(before + after) === false) continue;
      if (risk.inProse && isLoneName(before + after) && !homeFolder.test(text)) continue;
      if (
        isProse &&
        risk.rule === "instruction-override" &&
        /^[^.]{0,60}\.\.\.\s*$/.test(after) &&
        isInBlock(text, index)
      )
        continue;
      if (
        isProse &&
        risk.rule === "encoded-command" &&
        /\("?\.\.\."?\)/.test(after.slice(0, command.length + 6))
      )
        continue;
      if (isDenied(text, index, before)) continue;
      const line = lineAt(text, index);
      if (line === found.at(-1)?.line) continue;
      const message = `${risk.what}: ${quote(before, after)}`;
      // What is done with a credential file differs from line to line, and each use has to be read.
      const subject = `${risk.what} ${risk.rule === "download-and-run" ? (address.exec(command)?.[0] ?? command) : wordsOfLine(before + after)}`;
      if (found.push({ rule: risk.rule, message, fix: risk.fix, file, line, subject }) === most) break;
    }
    return found;
  });
}
