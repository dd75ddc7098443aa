import { endless, judged } from "./endless.js";
import type { Secret } from "./secret.js";
import { isStandIn, looksRandom } from "./values.js";

interface Place {
  label: string;
  /** The first group that matched is the secret, and ends the match. */
  pattern: RegExp;
  accepts?: (value: string) => boolean;
}

const quote = String.raw`\\{0,7}["']`;
/** One argument of a command, in quotes or bare. */
const argument = String.raw`(?:${quote}([^"'\n]{3,256}?)(?=${quote})|([^\s"'\\\x60-][^\s"'\\\x60]{2,}))`;
const command = (start: string) => new RegExp(`${start}${argument}`, "g");
const userAndPassword = String.raw`://[^\s:/["'\\]{0,128}:(?!\d{1,5}[/\\])((?:[^\s"'<>:]|:(?![/\\])){1,256})(?=@[\w[$<{])`;

const notAWord = (value: string) =>
  /\d/.test(value) || looksRandom(value) || /[a-z][!@#$%^&*+=]+\w/i.test(value);

const places: Place[] = [
  {
    label: "connection-string",
    pattern: new RegExp(
      String.raw`(?:postgres(?:ql)?|mysql|mariadb|mssql|mongodb|rediss?|amqps?)(?:\+\w{1,12})?${userAndPassword}`,
      "g",
    ),
  },
  { label: "url-credential", pattern: new RegExp(userAndPassword, "g") },
  {
    label: "url-credential",
    pattern: /:\/\/([\w-]{20,256})(?=:?@)/g,
    accepts: notAWord,
  },
  {
    label: "url-credential",
    pattern: /[?&](?:sig|(?:x-amz-|x-goog-)?signature|key|code)=([\w%+/=.~-]{20,})/gi,
    accepts: looksRandom,
  },
  {
    label: "bearer-token",
    pattern: /Bearer(?: {1,4}|%20)(?!https?:)([\w.~+/=|:-]{12,})/gi,
    accepts: notAWord,
  },
  {
    label: "authorization-header",
    pattern: new RegExp(
      String.raw`authorization(?:${quote}\]?)? {0,4}[:=,] {0,4}(?:${quote})?(?:[a-z-]{3,12} )?([\w.~+/=|:-]{8,})`,
      "gi",
    ),
    accepts: (value) => notAWord(value) || /[a-z][A-Z]{2}.*[a-z][A-Z]|=$/.test(value),
  },
  {
    label: "cookie",
    pattern: new RegExp(
      String.raw`cookie(?:${quote})?: {0,4}(?:${quote})?([\w.-]{1,64}=[^\r\n"'\\]{8,})`,
      "gi",
    ),
    accepts: notAWord,
  },
  {
    label: "command-password",
    pattern: new RegExp(
      String.raw`(?:curl|http)\b[^\n]{0,200}? (?:-u ?|--(?:proxy-)?user[ =])(?:${quote})?[^\s:"']{0,128}:(?!//)([^\s"'\\]{3,})`,
      "g",
    ),
  },
  {
    label: "command-password",
    pattern: command(String.raw`(?:mysql|mariadb)\w{0,8}(?= )[^\n|;]{0,160}? -p`),
  },
  {
    label: "command-password",
    pattern: command(
      String.raw`(?:sshpass|(?:docker|podman|az|oc|registry) login|mongosh)[^\n|;]{0,160}? -p ?`,
    ),
  },
  { label: "command-password", pattern: command(String.raw`(?:redis|valkey)-cli[^\n|;]{0,160}? -a `) },
  { label: "command-password", pattern: command("(?:-pass(?:in|out|word)? pass:|-(?:store|key)pass )") },
  {
    label: "command-password",
    pattern: command(String.raw`login [^\s]{1,64}(?:\s|\\n){1,8}password `),
    accepts: notAWord,
  },
  {
    label: "sql-password",
    pattern:
      /(?:PASSWORD|IDENTIFIED (?:WITH \w{1,32} )?BY|with password|identified by) '([^'\n]{3,256})(?=')/g,
  },
  {
    label: "stated-secret",
    pattern: /(?:password|passphrase|secret|token|api key) is:? \\?["'`]?([^\s"'`\\]{6,}[^\s"'`\\.,;)])/gi,
    accepts: notAWord,
  },
];

const searches = places.map((place) => ({
  ...place,
  pattern: endless(place.pattern.source, place.pattern.flags),
}));

/** Values that are secret for where they stand: in a URL, a header or a command line. */
export function findInPlaces(text: string): Secret[] {
  const found: Secret[] = [];
  for (const { label, pattern, accepts } of searches) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const value = match[1] ?? match[2] ?? "";
      if (isStandIn(judged(value)) || (accepts && !accepts(judged(value)))) continue;
      found.push({
        label,
        start: pattern.lastIndex - value.length,
        end: pattern.lastIndex,
        certainty: "guess",
      });
    }
  }
  return found;
}
