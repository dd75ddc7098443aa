import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findSecrets, redact, redactDeep } from "./index.js";

const body = "q7Zr2LmX9vKd4TbW8nYc3HsJ6pFg5AeU1oRi";

test("gives the place, the label and how sure it is", () => {
  const text = `a ghp_${body} b ghp_${"x".repeat(36)} c https://me:hunter22@host`;
  expect(
    findSecrets(text).map(({ start, end, ...rest }) => ({ ...rest, value: text.slice(start, end) })),
  ).toEqual([
    { label: "github-token", certainty: "sure", value: `ghp_${body}` },
    { label: "github-token", certainty: "placeholder", value: `ghp_${"x".repeat(36)}` },
    { label: "url-credential", certainty: "guess", value: "hunter22" },
  ]);
});

test.each([
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  '"session_id": "3f2b8c1e-7d4a-4e9b-a6c5-1b2d3e4f5a6b"',
  "task-9fceb02d0ae598e95dc970b74767f193 and risk-admin-dashboard-configuration",
  "integrity: sha512-q7Zr2LmX9vKd4TbW8nYc3HsJ6pFg5AeU1oRi+q7Zr2LmX9vKd4TbW8nYc3HsJ6pFg5AeU1oRi==",
  "PWD=/home/dev/project TOKEN_FILE=/run/secrets/token2 password_file: ./secrets/db1.txt",
  "const password = await prompt(question); token = response.data.token2",
  "def login(user: str, password: str, token: Optional[str] = None):",
  "def __init__(self, password: bytes): user_pass = '%s:%s' # Bearer https://example.com/rfc6750",
  "max_tokens: 4096, tokenizer = 'cl100k_base', key: 'user-profile-2'",
  "password: ${{ secrets.DB_PASSWORD }} API_TOKEN=$CI_TOKEN --password <password>",
  "http://localhost:3000/@scope/package git@github.com:org/repo.git",
  'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return;',
  "docker run -p 8080:80 image && mkdir -p build/out",
  "Authorization: required. Use Bearer authentication.",
])("leaves readable: %s", (text) => {
  expect(redact(text)).toBe(text);
});

test.each([
  `xghp_${body}`,
  `ghp_${body}EXAMPLE`,
  `password=[REDACTED:x]${body}`,
  `token="your_${body}"`,
  `%3Dsk-${body}`,
  `\u001b[32msk-${body}`,
])("no disguise hides a secret: %j", (text) => {
  expect(redact(text)).not.toContain(body.slice(10, 20));
});

test("in data, a key gives its value away, and a key may be the secret", () => {
  expect(redactDeep({ password: "hunter22", tokens: "many", key: "row-1", [`ghp_${body}`]: 1 })).toEqual({
    password: "[REDACTED:env-secret]",
    tokens: "many",
    key: "row-1",
    "[REDACTED:github-token]": 1,
  });
});

test("whatever the text, the stretches are in order, apart and inside it", async () => {
  const piece = fc.constantFrom(
    "password",
    "=",
    ": ",
    '"',
    "\\",
    "\n",
    "://",
    "@",
    "ghp_",
    "eyJ",
    ".",
    body,
    " -p ",
    "mysql",
    "-----BEGIN PRIVATE KEY-----",
    "-----END PRIVATE KEY-----",
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(piece, fc.string()), { maxLength: 40, size: "max" }), (pieces) => {
      const text = pieces.join("");
      const edges = findSecrets(text).flatMap(({ start, end }) => [start, end - 0.5]);
      expect([0, ...edges, text.length]).toEqual([0, ...edges, text.length].sort((a, b) => a - b));
    }),
    { numRuns: 500 },
  );
});

test.each(["ghp_", "Bearer ", "mysql -p", "password="])(
  "a value of ten megabytes after %j is removed whole",
  (start) => {
    expect(redact(start + body.repeat(300_000)).length).toBeLessThan(50);
  },
);
