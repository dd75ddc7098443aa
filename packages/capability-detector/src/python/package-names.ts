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
  `aiofiles aiohttp anthropic arrow boto3 certifi chardet click colorama cryptography defusedxml django
  duckdb fastapi feedparser filelock flask html2text httpx humanize imageio jinja2 jsonschema librosa lxml
  markdown markitdown matplotlib mcp moviepy networkx nltk numpy openai openpyxl packaging pandas paramiko
  pdf2image pdfplumber pendulum pikepdf playwright plotly polars psutil pyarrow pydantic pydub pygments
  pymongo pypdf PyPDF2 pyperclip pytesseract pytest pytz qrcode redis reportlab requests rich scipy
  seaborn selenium soundfile spacy sqlalchemy statsmodels streamlit sympy tabulate tenacity tensorflow
  tiktoken toml tomli torch tqdm transformers typer urllib3 uvicorn watchdog weasyprint websockets xlrd
  xlsxwriter xmltodict yfinance`.split(/\s+/),
);

/** A guess could have users install a stranger's package, so a module that is not listed here gives null. */
export function pypiName(module: string): string | null {
  const [top = "", second] = module.split(".");
  const name = [`${top}.${second}`, top].find((key) => Object.hasOwn(renamed, key));
  if (name) return renamed[name] ?? null;
  return wellKnown.has(top) ? top : null;
}
