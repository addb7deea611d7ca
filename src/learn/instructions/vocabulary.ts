// What a reader of instructions is expected to know: which bare words are programs, libraries and functions.

function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export const SCRIPT_LANGUAGES = ['typescript', 'javascript'];
export const SOURCE_LANGUAGES = words(
  'typescript javascript python go rust java kotlin swift ruby php csharp c cpp dart scala elixir lua haskell',
);

/** Programs whose names are no English words, so they are recognised without backticks. */
export const PLAIN_PROGRAMS = words(`
  npm npx pnpm pnpx yarn bun bunx deno pip pip3 pipx pipenv poetry uv uvx conda pdm virtualenv python python3 pytest tox
  mypy pyright ruff flake8 isort pylint git gh glab docker docker-compose podman kubectl helm terraform tofu pulumi
  cargo rustup rustfmt gofmt goimports golangci-lint mvn gradle sbt dotnet xcodebuild rspec rubocop composer phpunit
  tsc ts-node mocha jest vitest eslint prettier biome sudo curl wget grep rg sed awk chmod chown rm rsync scp ssh psql
  apt apt-get brew pkill killall`);

export const PROGRAMS = new Set([
  ...PLAIN_PROGRAMS,
  ...words(`
    node go make just task mise nix black hatch rye bundle rails rake ruby php java swift flutter dart mix cmake ninja
    bazel ctest gcc clang cat find ls cd cp mv dd kill head tail less more vim vi nano echo touch tee xargs sleep open
    aws gcloud az vercel netlify fly flyctl heroku wrangler firebase supabase prisma drizzle-kit alembic flask uvicorn
    django-admin vite webpack turbo nx lerna expo eas pod tsx playwright cypress pre-commit systemctl mysql sqlite3
    redis-cli ansible-playbook cdk serverless jj svn twine fd jq bash sh perl`),
]);

/** The words that may follow a program in running text, as in "never git push". */
export const SUBCOMMANDS = words(`
  install uninstall add ci run test build publish exec update upgrade remove sync pip push pull commit rebase merge reset
  stash checkout switch restore clean tag config apply destroy delete compose prune fmt clippy check pr create`);

/** Managers that do one job, so that choosing one rules out the others. */
export const PACKAGE_MANAGERS = [words('npm yarn pnpm bun'), words('pip poetry uv pipenv pdm conda')];

const PYTHON_TOOLS = words('python python3 pytest ruff mypy pyright black alembic');

/** Each wrapper, with the programs that a project which uses it would run through it. */
export const WRAPPERS: Record<string, string[]> = {
  'uv run': PYTHON_TOOLS,
  'poetry run': PYTHON_TOOLS,
  'pipenv run': PYTHON_TOOLS,
  'pdm run': PYTHON_TOOLS,
  'hatch run': PYTHON_TOOLS,
  'pixi run': PYTHON_TOOLS,
  'bundle exec': words('rspec rubocop rake rails'),
};

function byName(lists: Record<string, string>): Map<string, string[]> {
  const entries = Object.entries(lists).flatMap(([language, list]) =>
    words(list).map((name): [string, string[]] => [name, language === 'script' ? SCRIPT_LANGUAGES : [language]]),
  );
  return new Map(entries);
}

/** Libraries, with their languages. */
export const LIBRARIES = byName({
  script: `lodash underscore ramda moment dayjs date-fns axios node-fetch jquery express redux styled-components enzyme
    chalk dotenv uuid classnames clsx yup joi zod sinon chai ws`,
  python: 'requests urllib urllib3 httpx aiohttp pandas numpy pickle unittest pytz argparse optparse pdb mock asyncio',
  go: 'ioutil logrus testify reflect',
  java: 'lombok',
  ruby: 'byebug',
  rust: 'anyhow lazy_static',
});

/** Functions that are written without parentheses. An empty list means that many languages have one. */
export const FUNCTIONS = new Map([
  ...words('print println printf eval exec exit sleep assert fetch open alert confirm').map(
    (name): [string, string[]] => [name, []],
  ),
  ...byName({
    python: 'breakpoint pprint getattr hasattr setattr',
    php: 'dd dump die',
    c: 'malloc free strcpy sprintf gets',
    ruby: 'puts',
  }),
]);

/** The start of a name, and the languages that it gives away. */
export const API_LANGUAGES: [RegExp, string[]][] = [
  [
    /^(?:console|process|window|document|JSON|Object|Promise|React|fs|jest|vi|it|describe|page|cy)\.|^(?:Date\.now|Math\.random|new Date|use[A-Z]\w+|set(?:Timeout|Interval)|(?:local|session)Storage|fetch|alert)\b/,
    SCRIPT_LANGUAGES,
  ],
  [/^(?:fmt|log|slog|os|time|context|errors|http|ioutil|filepath|t)\.[A-Z]/, ['go']],
  [
    /^(?:os\.(?:path|system|environ|getenv)|(?:sys|subprocess|datetime|typing|logging|asyncio|pytest|unittest|requests)\.|time\.(?:sleep|time))/,
    ['python'],
  ],
  [/^[\w:]+!|^\.(?:unwrap|expect)\b|^#!?\[/, ['rust']],
];

export const FILE_EXTENSIONS = words(`
  md mdx txt rst json jsonc jsonl yml yaml toml lock lockb sum mod ini cfg conf xml csv sql prisma proto graphql html css
  scss js jsx mjs cjs ts tsx mts vue svelte astro py pyi ipynb go rs java kt kts swift rb php cs c h cc cpp hpp dart scala
  ex exs lua sh bash ps1 tf tfstate tfvars pem key snap svg png gradle pbxproj xcodeproj plist po db sqlite`);

export const FILE_NAMES = words(
  'Makefile Dockerfile Gemfile Pipfile Podfile LICENSE CODEOWNERS CHANGELOG VERSION node_modules',
);
