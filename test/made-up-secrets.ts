import { range, seededRandom } from "@skills-coach/core";

/** Secrets of many kinds, made afresh from a seed: `text` as a log would hold it, and the `value` that must go. */
export function madeUpSecrets(seed) {
  const random = seededRandom(seed);
  const from = (alphabet) => (length) =>
    range(length)
      .map(() => alphabet[Math.floor(random() * alphabet.length)])
      .join("");
  const [small, capital, numerals] = [
    "abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "0123456789",
  ];
  const alnum = from(small + capital + numerals);
  const url = from(`${small}${capital}${numerals}_-`);
  const base64 = from(`${small}${capital}${numerals}+/`);
  const [hex, upper, digits] = [from("0123456789abcdef"), from(`${capital}234567`), from(numerals)];
  const password = () => `${from(small)(7)}${digits(2)}${from(capital)(1)}${from(small)(4)}`;
  const awkward = () => `${from(small)(5)}!${digits(2)}#${from(capital)(3)}%${from(small)(3)}`;
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
  const keyLines = () =>
    range(6)
      .map(() => base64(64))
      .join("\n");
  const armour = (edge, kind) => `-----${edge} ${kind}-----`;
  const pem = (kind, headers = "") => [
    keyLines(),
    `${armour("BEGIN", kind)}\n${headers}§\n${armour("END", kind)}`,
  ];

  const kinds = {
    Anthropic: [url(93), "sk-ant-api03-§AA"],
    "Anthropic login": [url(95), "sk-ant-oat01-§"],
    OpenAI: [alnum(48), "sk-§"],
    "OpenAI project": [url(120), "sk-proj-§"],
    OpenRouter: [hex(64), "sk-or-v1-§"],
    DeepSeek: [hex(32), "sk-§"],
    Groq: [alnum(52), "gsk_§"],
    xAI: [alnum(80), "xai-§"],
    Perplexity: [alnum(48), "pplx-§"],
    Replicate: [alnum(37), "r8_§"],
    "Hugging Face": [from(small + capital)(34), "hf_§"],
    NVIDIA: [url(64), "nvapi-§"],
    LangSmith: [hex(32), `lsv2_pt_§_${hex(10)}`],
    "AWS key id": [upper(16), "AKIA§"],
    "AWS secret": [base64(40), "aws_secret_access_key = §"],
    "AWS session": [base64(300), "IQoJb3JpZ2luX2Vj§"],
    "AWS configure": [base64(40), "aws configure set aws_secret_access_key §"],
    "S3 signature": [hex(64), "https://b.s3.amazonaws.com/f?X-Amz-Expires=60&X-Amz-Signature=§"],
    "Azure storage": [
      base64(86),
      "DefaultEndpointsProtocol=https;AccountName=a;AccountKey=§==;EndpointSuffix=core",
    ],
    "Azure SAS": [alnum(43), "https://a.blob.core.windows.net/c?sv=2024&sig=§%3D"],
    "Google key": [url(35), "AIza§"],
    "Google client": [url(28), "GOCSPX-§"],
    "Google access": [url(120), "ya29.§"],
    "Google refresh": [url(100), "1//0§"],
    "GitHub classic": [alnum(36), "ghp_§"],
    "GitHub app": [alnum(36), "ghs_§"],
    "GitHub fine-grained": [alnum(59), `github_pat_${alnum(22)}_§`],
    GitLab: [url(20), "glpat-§"],
    "Slack bot": [alnum(24), `xoxb-${digits(12)}-${digits(13)}-§`],
    "Slack webhook": [alnum(24), `https://hooks.slack.com/services/T${upper(9)}/B${upper(9)}/§`],
    "Discord webhook": [url(68), `https://discord.com/api/webhooks/${digits(18)}/§`],
    Telegram: [url(33), `https://api.telegram.org/bot${digits(10)}:AA§/getMe`],
    Stripe: [alnum(99), "sk_live_§"],
    "Stripe webhook": [alnum(32), "whsec_§"],
    Square: [url(43), "sq0csp-§"],
    Shopify: [hex(32), "shpat_§"],
    SendGrid: [url(43), `SG.${url(22)}.§`],
    npm: [alnum(36), "npm_§"],
    npmrc: [uuid(), "//npm.example.com/:_authToken=§"],
    PyPI: [url(140), "pypi-AgEIcHlwaS5vcmc§"],
    RubyGems: [hex(48), "rubygems_§"],
    "Docker Hub": [url(27), "dckr_pat_§"],
    "Docker config": [alnum(40), '{"auths": {"r.example.com": {"auth": "§"}}}'],
    DigitalOcean: [hex(64), "dop_v1_§"],
    Databricks: [hex(32), "dapi§"],
    Doppler: [alnum(43), "dp.pt.§"],
    Vault: [url(90), "hvs.§"],
    Terraform: [alnum(67), `${alnum(14)}.atlasv1.§`],
    Supabase: [hex(40), "sbp_§"],
    Tailscale: [alnum(33), `tskey-auth-${alnum(17)}-§`],
    Grafana: [alnum(32), `glsa_§_${hex(8)}`],
    Sentry: [hex(64), "sntryu_§"],
    "Sentry DSN": [hex(32), "https://§@o1.ingest.sentry.io/2"],
    Linear: [alnum(40), "lin_api_§"],
    Notion: [alnum(46), "ntn_§"],
    Atlassian: [url(180), "ATATT3§"],
    age: [upper(58), "AGE-SECRET-KEY-1§"],
    JWT: [url(43), `eyJhbGciOiJIUzI1NiJ9.eyJ${url(60)}.§`],
    "RSA key": pem("RSA PRIVATE KEY"),
    "OpenSSH key": pem("OPENSSH PRIVATE KEY"),
    "PGP key": pem("PGP PRIVATE KEY BLOCK", "Version: 2\n\n"),
    "start of a key": [keyLines(), `${armour("BEGIN", "EC PRIVATE KEY")}\n§`],
    "end of a key": [keyLines(), `§\n${armour("END", "PRIVATE KEY")}`],
    "PuTTY key": [keyLines(), "Private-Lines: 6\n§"],
    kubeconfig: [base64(200), "client-key-data: LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo§"],
    "Postgres URL": [password(), "postgres://app:§@db:5432/shop"],
    "MongoDB URL with signs": [`${awkward()}@x/y`, "mongodb+srv://app:§@cluster.example.com/shop"],
    "Redis URL": [password(), "redis://:§@cache:6379"],
    "git URL": [password(), "https://ci:§@git.example.com/r.git"],
    "JDBC query": [password(), "jdbc:mysql://db/shop?user=app&password=§&ssl=true"],
    "ADO string": [awkward(), "Server=db;User Id=sa;Password=§;Encrypt=true"],
    "query key": [hex(32), "https://api.example.com/v1?api_key=§&q=1"],
    "Bearer header": [alnum(40), "Authorization: Bearer §"],
    "Basic header": [alnum(30), "curl -H 'Authorization: Basic §=='"],
    "Token header": [hex(40), '{"Authorization": "Token §"}'],
    "key header": [hex(32), "x-api-key: §"],
    cookie: [alnum(32), "Cookie: theme=dark; sid=§"],
    "curl user": [password(), "curl -s -u admin:§ https://example.com"],
    "mysql flag": [password(), "mysql -h db -u root -p§ shop"],
    sshpass: [awkward(), "sshpass -p '§' ssh host"],
    "docker login": [password(), "docker login -u me -p § r.example.com"],
    "redis-cli": [password(), "redis-cli -h cache -a § ping"],
    openssl: [password(), "openssl rsa -passin pass:§ -in k.pem"],
    "password flag": [password(), "deploy --password § --force"],
    "token flag": [alnum(24), "deploy --token=§"],
    ".env password": [awkward(), "DB_PASSWORD=§"],
    "password of letters": [from(small)(16), "export PGPASSWORD=§"],
    "Django key": [`${awkward()}(${awkward()}`, "SECRET_KEY = '§'"],
    "key with a suffix": [alnum(32), "MAPS_API_KEY_PROD=§"],
    "any key": [hex(32), "MISTRAL_KEY=§"],
    "UUID as a key": [uuid(), "HEROKU_API_KEY=§"],
    Dockerfile: [alnum(24), "ENV SERVICE_TOKEN §"],
    "JSON password": [awkward(), '{"user": "app", "password": "§"}'],
    "JSON client secret": [url(40), '{"clientSecret":"§"}'],
    passphrase: [
      range(4)
        .map(() => from(small)(8))
        .join(" "),
      'passphrase = "§"',
    ],
    YAML: [password(), "smtp:\n  password: §\n  port: 25"],
    Kubernetes: [password(), "- name: DB_PASSWORD\n  value: §"],
    XML: [password(), "<password>§</password>"],
    "Python environ": [alnum(32), 'os.environ["SERVICE_TOKEN"] = "§"'],
    netrc: [password(), "machine example.com login me password §"],
    SQL: [awkward(), "ALTER USER app WITH PASSWORD '§';"],
    prose: [password(), "the admin password is §, keep it safe"],
  };
  return Object.entries(kinds).map(([kind, [value, form]]) => ({
    kind,
    value,
    text: form.replace("§", () => value),
  }));
}

/** The kinds of which any eight characters in a row are in the text. */
export function leaked(secrets, text) {
  const pieces = (value) => range(value.length - 7).map((start) => value.slice(start, start + 8));
  const present = new Set(pieces(text));
  return secrets
    .filter(({ value }) => pieces(value).some((piece) => present.has(piece)))
    .map(({ kind }) => kind);
}
