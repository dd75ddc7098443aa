/** Modules that are installed under another name. */
const renamed: Record<string, string> = {
  attr: "attrs",
  Bio: "biopython",
  bs4: "beautifulsoup4",
  Crypto: "pycryptodome",
  cv2: "opencv-python",
  dateutil: "python-dateutil",
  docx: "python-docx",
  dotenv: "python-dotenv",
  ffmpeg: "ffmpeg-python",
  fitz: "pymupdf",
  frontmatter: "python-frontmatter",
  git: "GitPython",
  github: "PyGithub",
  "google.genai": "google-genai",
  "google.generativeai": "google-generativeai",
  "google.protobuf": "protobuf",
  googleapiclient: "google-api-python-client",
  jose: "python-jose",
  jwt: "PyJWT",
  magic: "python-magic",
  mpl_toolkits: "matplotlib",
  OpenSSL: "pyOpenSSL",
  PIL: "Pillow",
  pkg_resources: "setuptools",
  pptx: "python-pptx",
  serial: "pyserial",
  skimage: "scikit-image",
  sklearn: "scikit-learn",
  slugify: "python-slugify",
  talib: "TA-Lib",
  telegram: "python-telegram-bot",
  websocket: "websocket-client",
  whisper: "openai-whisper",
  yaml: "PyYAML",
};

/** Well-known packages that go by their module's name. */
const wellKnown = new Set(
  `aiohttp anthropic boto3 click defusedxml fastapi feedparser flask httpx imageio jinja2 jsonschema lxml
  markdown matplotlib mcp networkx numpy openai openpyxl pandas pdf2image pdfplumber playwright plotly
  polars psutil pydantic pypdf pytesseract pytest pytz reportlab requests rich scipy seaborn selenium
  sqlalchemy statsmodels streamlit tabulate toml tomli torch tqdm transformers typer urllib3 yfinance`.split(
    /\s+/,
  ),
);

/** Namespaces that many packages share, and names that projects give their own modules. */
const ambiguous =
  /^(google|azure|ruamel|app|src|lib|libs|core|common|shared|utils?|helpers?|config|settings|models|tools|scripts|main|api|client|constants)$/;

/** A wrong guess would have users install a stranger's package, so doubt gives null. */
export function pypiName(module: string, mayBeLocal: boolean): string | null {
  const [top = "", second] = module.split(".");
  const name = [`${top}.${second}`, top].find((key) => Object.hasOwn(renamed, key));
  if (name) return renamed[name] ?? null;
  if (wellKnown.has(top)) return top;
  return mayBeLocal || ambiguous.test(top) ? null : top.replaceAll("_", "-");
}
