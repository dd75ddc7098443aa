import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redact, redactDeep } from "./index.js";

const tail = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

test.each([
  ["anthropic-key", `sk-ant-${tail}`],
  ["openai-key", `sk-proj-${tail}`],
  ["github-token", `ghp_${tail}`],
  ["aws-access-key", `AKIA${"Q7".repeat(8)}`],
  ["jwt", `eyJ${tail}.eyJ${tail}.${tail}`],
  ["private-key", `-----BEGIN RSA PRIVATE KEY-----\n${tail}\n-----END RSA PRIVATE KEY-----`],
])("removes a %s", (label, secret) => {
  expect(redact(`before ${secret} after`)).toBe(`before [REDACTED:${label}] after`);
});

test("keeps the name and the host around a secret, also in escaped JSON", () => {
  expect(redact("postgres://app:hunter2@db/x")).toBe("postgres://app:[REDACTED:connection-string]@db/x");
  expect(redact(`{\\"api_key\\": \\"${tail}\\"}`)).toBe('{\\"api_key\\": \\"[REDACTED:env-secret]\\"}');
});

test("leaves stand-ins and code alone", () => {
  const text = 'API_KEY=your_key_goes_here; token = os.environ.get("TOKEN"); Bearer YOUR_ACCESS_TOKEN_HERE';
  expect(redact(text)).toBe(text);
});

test("a known value never survives, wherever it stands", async () => {
  await fc.assert(
    fc.property(fc.string({ minLength: 10 }), fc.string(), (secret, around) => {
      const shown = redactDeep({ list: [around + secret + around] }, [secret]).list[0];
      expect(shown).not.toContain(secret);
    }),
  );
});
