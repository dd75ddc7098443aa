/** In order. Where a rule has a group, the group stays and the rest of the match is the secret. */
export const rules: [label: string, pattern: RegExp][] = [
  [
    "private-key",
    /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[\s\S]{0,16384}?-----END [A-Z ]*-----|[\w+/=\s\\]*)/g,
  ],
  ["aws-access-key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ["github-token", /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})/g],
  ["anthropic-key", /\bsk-ant-[\w-]{16,}/g],
  ["openai-key", /\bsk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{16,}|[A-Za-z0-9]{32,})/g],
  ["slack-token", /\bxox[abeprs]-[\w-]{10,}/g],
  ["stripe-key", /\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/g],
  ["google-key", /\bAIza[\w-]{35}/g],
  ["npm-token", /\bnpm_[A-Za-z0-9]{36}/g],
  ["jwt", /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  ["bearer-token", /(\bBearer +)(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{16,}/gi],
  [
    "connection-string",
    /(\b(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[^\s:/@]{0,200}:)[^\s/@[]{1,200}(?=@)/g,
  ],
  ["url-credential", /(:\/\/[^\s:/@]{1,200}:)[^\s/@[]{1,200}(?=@)/g],
  // A value with no digit, such as YOUR_API_KEY or os.environ.get, is a stand-in or code.
  [
    "env-secret",
    /((?:secret(?:_access)?(?:_key)?|token|password|passwd|api[_-]?key)\\?["']? ?[=:] ?\\?["']?)(?=[\w+/=.-]{0,200}\d)[\w+/=.-]{12,}/gi,
  ],
];
