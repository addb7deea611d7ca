# The names that a reader of instructions is expected to know, one a line.

# Comments that speak to a tool. Regexes.
directives: |
  @ts-[\w-]+
  (?:eslint|biome|prettier|oxlint|pylint|rubocop|swiftlint)[-:] ?[\w-]+
  noqa
  nolint
  nosec
  NOLINT
  FIXME
  HACK
  XXX
  (?:type|pyright|pragma): [a-z]+(?: (?:cover|branch))?

# Words of a language itself. They are no program, and code made of them alone is no made-up sample.
keywords: |
  import
  from
  export
  as
  except
  catch
  new
  use
  using
  var
  let
  const
  if
  for
  while
  return
  throw
  raise
  type
  def
  class
  async
  await
  pub
  unsafe
  static
  extern
  with
  assert
  select
  try
  else
  function
  interface
  enum
  in
  is
  not
  global
  delete
  any
  display
  position
  overflow
  pass
  unknown
  never
  important
  allow
  Exception
  Optional
  Union
  List
  Dict
  Set
  Tuple
  TYPE_CHECKING

# Programs whose names are no English words, so they are recognised without backticks.
plain-programs: |
  npm
  npx
  pnpm
  pnpx
  yarn
  bun
  bunx
  deno
  pip
  pip3
  pipx
  pipenv
  poetry
  uv
  uvx
  conda
  pdm
  virtualenv
  python
  python3
  pytest
  tox
  mypy
  pyright
  ruff
  flake8
  isort
  pylint
  git
  gh
  glab
  docker
  docker-compose
  podman
  kubectl
  helm
  terraform
  tofu
  pulumi
  cargo
  rustup
  rustfmt
  gofmt
  goimports
  golangci-lint
  mvn
  gradle
  sbt
  dotnet
  xcodebuild
  rspec
  rubocop
  composer
  phpunit
  tsc
  ts-node
  mocha
  jest
  vitest
  eslint
  prettier
  biome
  sudo
  curl
  wget
  grep
  rg
  sed
  awk
  chmod
  chown
  rm
  rsync
  scp
  ssh
  psql
  apt
  apt-get
  brew
  pkill
  killall

# Programs that are recognised in backticks.
programs: |
  node
  go
  make
  just
  task
  mise
  nix
  black
  hatch
  rye
  bundle
  rails
  rake
  ruby
  php
  java
  swift
  flutter
  dart
  mix
  cmake
  ninja
  bazel
  ctest
  gcc
  clang
  cat
  find
  ls
  cd
  cp
  mv
  dd
  kill
  head
  tail
  less
  more
  vim
  vi
  nano
  echo
  touch
  tee
  xargs
  sleep
  open
  aws
  gcloud
  az
  vercel
  netlify
  fly
  flyctl
  heroku
  wrangler
  firebase
  supabase
  prisma
  drizzle-kit
  alembic
  flask
  uvicorn
  django-admin
  vite
  webpack
  turbo
  nx
  lerna
  expo
  eas
  pod
  tsx
  playwright
  cypress
  pre-commit
  systemctl
  mysql
  sqlite3
  redis-cli
  ansible-playbook
  cdk
  serverless
  jj
  svn
  twine
  fd
  jq
  bash
  sh
  perl

# The words that may follow a program in running text, as in "never git push".
subcommands: |
  install
  uninstall
  add
  ci
  run
  test
  build
  publish
  exec
  update
  upgrade
  remove
  sync
  pip
  push
  pull
  commit
  rebase
  merge
  reset
  stash
  checkout
  switch
  restore
  clean
  tag
  config
  apply
  destroy
  delete
  compose
  prune
  fmt
  clippy
  check
  pr
  create

# Endings that make a name a file.
extensions: |
  md
  mdx
  txt
  rst
  json
  jsonc
  jsonl
  yml
  yaml
  toml
  lock
  lockb
  sum
  mod
  ini
  cfg
  conf
  xml
  csv
  sql
  prisma
  proto
  graphql
  html
  css
  scss
  js
  jsx
  mjs
  cjs
  ts
  tsx
  mts
  vue
  svelte
  astro
  py
  pyi
  ipynb
  go
  rs
  java
  kt
  kts
  swift
  rb
  php
  cs
  c
  h
  cc
  cpp
  hpp
  dart
  scala
  ex
  exs
  lua
  sh
  bash
  ps1
  tf
  tfstate
  tfvars
  pem
  key
  snap
  svg
  png
  gradle
  pbxproj
  xcodeproj
  plist
  po
  db
  sqlite

# Files and folders that have no such ending.
file-names: |
  Makefile
  Dockerfile
  Gemfile
  Pipfile
  Podfile
  LICENSE
  CODEOWNERS
  CHANGELOG
  VERSION
  node_modules

# Package managers that do one job, so that choosing one rules out the others.
javascript-managers: |
  npm
  yarn
  pnpm
  bun

# The same, for Python.
python-managers: |
  pip
  poetry
  uv
  pipenv
  pdm
  conda

# Libraries, each with its languages.
libraries: |
  lodash: typescript javascript
  underscore: typescript javascript
  ramda: typescript javascript
  moment: typescript javascript
  dayjs: typescript javascript
  date-fns: typescript javascript
  axios: typescript javascript
  node-fetch: typescript javascript
  jquery: typescript javascript
  express: typescript javascript
  redux: typescript javascript
  styled-components: typescript javascript
  enzyme: typescript javascript
  chalk: typescript javascript
  dotenv: typescript javascript
  uuid: typescript javascript
  classnames: typescript javascript
  clsx: typescript javascript
  yup: typescript javascript
  joi: typescript javascript
  zod: typescript javascript
  sinon: typescript javascript
  chai: typescript javascript
  ws: typescript javascript
  requests: python
  urllib: python
  urllib3: python
  httpx: python
  aiohttp: python
  pandas: python
  numpy: python
  pickle: python
  unittest: python
  pytz: python
  argparse: python
  optparse: python
  pdb: python
  mock: python
  asyncio: python
  ioutil: go
  logrus: go
  testify: go
  reflect: go
  lombok: java
  byebug: ruby
  anyhow: rust
  lazy_static: rust

# Functions that are written without parentheses, each with its languages unless many have it.
functions: |
  print
  println
  printf
  eval
  exec
  exit
  sleep
  fetch
  open
  alert
  confirm
  breakpoint: python
  pprint: python
  getattr: python
  hasattr: python
  setattr: python
  dd: php
  dump: php
  die: php
  malloc: c
  free: c
  strcpy: c
  sprintf: c
  gets: c
  puts: ruby

# The start of a name, as a regex, and the languages that it gives away.
apis: |
  console\.: typescript javascript
  process\.: typescript javascript
  window\.: typescript javascript
  document\.: typescript javascript
  JSON\.: typescript javascript
  Object\.: typescript javascript
  Promise\.: typescript javascript
  React\.: typescript javascript
  fs\.: typescript javascript
  jest\.: typescript javascript
  vi\.: typescript javascript
  it\.: typescript javascript
  describe\.: typescript javascript
  page\.: typescript javascript
  cy\.: typescript javascript
  Date\.now\b: typescript javascript
  Math\.random\b: typescript javascript
  new Date\b: typescript javascript
  use[A-Z]\w+\b: typescript javascript
  setTimeout\b: typescript javascript
  setInterval\b: typescript javascript
  localStorage\b: typescript javascript
  sessionStorage\b: typescript javascript
  fetch\b: typescript javascript
  alert\b: typescript javascript
  fmt\.[A-Z]: go
  log\.[A-Z]: go
  slog\.[A-Z]: go
  os\.[A-Z]: go
  time\.[A-Z]: go
  context\.[A-Z]: go
  errors\.[A-Z]: go
  http\.[A-Z]: go
  ioutil\.[A-Z]: go
  filepath\.[A-Z]: go
  t\.[A-Z]: go
  os\.(?:path|system|environ|getenv): python
  time\.(?:sleep|time): python
  sys\.: python
  subprocess\.: python
  datetime\.: python
  typing\.: python
  logging\.: python
  asyncio\.: python
  pytest\.: python
  unittest\.: python
  requests\.: python
  [\w:]+!: rust
  \.(?:unwrap|expect)\b: rust
  #!?\[: rust
  \W*(?:ts-|eslint-|biome-): typescript javascript
  \W*(?:noqa|type:|pyright|pylint|pragma): python

# What changes a lockfile or an environment.
installs: |
  npm install
  npm ci
  npm uninstall
  yarn install
  yarn add
  yarn remove
  pnpm install
  pnpm add
  pnpm remove
  bun install
  bun add
  bun remove
  pip install
  poetry add
  poetry install
  uv add
  pipenv install

# The standard types of Conventional Commits.
commit-types: |
  feat
  fix
  docs
  style
  refactor
  perf
  test
  build
  ci
  chore
  revert

# What starts a program in the environment of a project.
wrappers: |
  uv run
  poetry run
  pipenv run
  bundle exec

# Tools as prose writes them. In lower case each is a program or a library above.
capitalised: |
  NPM
  Npm
  PNPM
  Yarn
  Bun
  Poetry
  Pip
  UV
  Conda
  Lombok
  Jest
  Vitest
  Mocha
  Lodash
  Axios
  jQuery
  Moment
