# The English that rules are written in. Each line is a regex, matched in any letter case. § stands for a piece of code.

# Verbs that mean "use".
verb-use: |
  us(?:e|ing)
  reach for
  rely(?:ing)? on
  resort(?:ing)? to
  do
  pass(?:ing)?
  leav(?:e|ing)(?! out)
  put(?:ting)?
  includ(?:e|ing)
  set(?:ting)?
  suggest
  ship
  allow
  extend(?:ing)?
  subclass(?:ing)?
  inherit from
  annotate with
  export(?= §)

# Verbs that mean "edit".
verb-edit: |
  edit(?:ing)?
  modify(?:ing)?
  chang(?:e|ing)
  touch(?:ing)?
  alter(?:ing)?
  updat(?:e|ing)
  overwrit(?:e|ing)
  rewrit(?:e|ing)
  patch(?:ing)?
  (?:re)?format(?:ting)?
  writ(?:e|ing) (?:in)?to
  make (?:any )?(?:changes|edits) (?:to|in)

# Words between "never" and its verb.
before-verb: |
  ever
  directly
  manually
  try to
  attempt to
  the use of
  use of
  usage of
  calls? to

# What a folder holds: "never edit anything in".
contents: |
  anything
  everything
  files?
  code
  contents?

# What joins those to the folder.
contents-of: |
  in
  inside
  under
  within
  of
  to
  matching
  named
  from

# Words before a name that do not narrow it: "never use a raw `fetch`".
fillers: |
  the
  a
  an
  any(?= (?!types?\b|as\b|in\b|unless\b|or\b|and\b)[\w§])
  all
  raw
  bare
  plain
  naked
  direct
  native
  built-?in
  global
  standard
  stdlib
  legacy
  old
  deprecated
  new
  existing
  applied
  generated
  explicit
  stray
  leftover
  debug
  manual
  system
  local
  more
  python's
  go's
  node's
  (?:typescript|ts)(?= §)
  either
  these
  those
  following
  directly
  manually

# Words before those nouns.
noun-kinds: |
  barrel
  type
  lock
  config
  source
  debug(?:ging)?
  escape

# Nouns after a name that only say what it is: "the `--force` flag".
nouns: |
  comments?
  calls?
  statements?
  flags?
  options?
  commands?
  types?
  keywords?
  director(?:y|ies)
  folders?
  files?
  librar(?:y|ies)
  packages?
  modules?
  crates?
  functions?
  methods?
  macros?
  hooks?
  annotations?
  decorators?
  directives?
  tags?
  elements?
  imports?
  lines?
  trailers?
  footers?
  syntax
  blocks?
  casts?
  assertions?
  operators?
  api
  class(?:es)?
  cop(?:y|ies)
  reads?
  access
  debugging
  helpers?
  objects?
  propert(?:y|ies)
  components?
  cli
  usage
  declarations?
  attributes?
  scripts?
  suppressions?
  loops?
  clauses?
  hatch(?:es)?
  dependency
  binary

# "Do not run `a` and assume that it passed" forbids only the two together.
second-half: |
  assume
  expect
  call it
  hope
  claim
  consider
  declare
  stop
  move on
  walk
  forget
  leave it
  wait
  ignore

# Examples of these are things to match. Examples of names or values only illustrate.
concrete-nouns: |
  commands?
  operations?
  files?
  folders?
  director(?:y|ies)
  apis?
  functions?
  methods?
  calls?
  librar(?:y|ies)
  packages?
  managers?
  tools?
  flags?
  macros?
  comments?
  directives?
  statements?
  artifacts?
  output
  docs
  documents?
  notes
  write-ups
  summaries
  reports
  lockfiles?
  servers?
  process(?:es)?
  watchers
  suppressions?
  hatches
  aliases
  types
  code
  secrets
  suites?
  snapshots
  mocks
  logging
  sleeps
  editors

# Words that end the object of a verb.
ends-object: |
  in
  inside
  under
  when
  unless
  without
  if
  for
  except
  or
  and
  nor
  instead
  because
  outside
  to
  on
  with
  use

# Words that add force to a rule, and do not narrow it.
emphasis: |
  directly
  manually
  by hand
  yourself
  ever
  at all
  anywhere
  again
  here
  please
  either
  too
  etc
  alone
  anymore
  any ?more
  whatsoever
  on (?:its|your) own
  in any (?:form|way|case)
  under any circumstances?
  for any(?:thing| reason)
  and (?:friends|the like|similar)
  or (?:similar|the like|equivalents?)
  locally
  only
  first
  behind
  left
  lying around
  in (?:sql|queries|your responses?)
  against any \w+
  in place
  as well
  in (?:your |the )?(?:shell|terminal|bash tool)
  to (?:the )?(?:repo(?:sitory)?|tree|git|version control|remote|origin|codebase|project)
  even \w+[^,;—()]*

# Objects that stand for all of their kind: "to install packages".
any-object: |
  packages?
  dependenc(?:y|ies)
  deps
  anything
  everything
  things
  tests
  scripts
  commands
  tools
  code(?:base)?
  repo(?:sitory)?
  files
  changes
  errors?
  warnings?

# Purposes that cover nearly every use of a thing: "for logging".
broad-purposes: |
  debug(?:ging)?
  logs?
  logging
  output
  diagnostics
  types?
  typing
  type (?:annotations|hints)
  (?:package|dependency) manage(?:ment|r)
  packages
  dependencies
  deps
  install(?:s|ation|ing)?
  (?:running )?tests
  testing
  formatting
  linting
  error handling
  errors
  (?:http|api|network)(?: requests| calls)?
  dates?
  search(?:ing|es)?
  styling
  project
  repo
  code
  (?:file )?paths
  workaround
  shortcut

# "Unless the user asks".
consent-given: |
  ask(?:s|ed)?
  request(?:s|ed)?
  instruct(?:s|ed)
  told
  tells?
  says?
  approve[sd]
  confirm(?:s|ed)
  directed
  authori[sz]e[sd]
  permission

# "Without approval".
consent-lacking: |
  ask(?:ing|ed)
  approval
  permission
  confirm(?:ation|ing)
  consent
  request
  instructions?
  being told
  checking with
  discussi(?:on|ng)
  sign-?off
  go-ahead
  authori[sz]ation

# Words that weaken a rule without saying when it does not hold.
hedges: |
  (?:where(?:ver)?|when(?:ever)?|if|as (?:much|far) as) (?:at all )?(?:possible|practical|you can)
  (?:unless|except (?:when|where|if)) (?:it(?:'s| is) )?(?:\w+ly )?(?:necessary|needed|required|unavoidable|justified)
  in general
  by default

# What has a message.
message-kinds: |
  commits?
  prs?
  pull requests?

# What comes before a place.
inside: |
  in
  inside(?: of)?
  within
  under
  across
  throughout
  from
  to
  into
  for
  (?:when|while) (?:writing|editing|working (?:in|on|with))

# Languages, as a sentence names them.
languages: |
  typescript
  javascript
  tsx?
  jsx?
  python
  golang
  go
  rust
  java
  kotlin
  swift
  ruby
  php
  c#
  c\+\+
  dart
  scala
  elixir
  css
  sql
  html
  markdown
  yaml
  bash
  shell

# Nouns after a place that do not narrow it: "test files".
code-nouns: |
  code(?:base)?
  files?
  modules?
  paths?
  sources?
  scripts
  layer
  packages?
  crates?
  folders?
  director(?:y|ies)
  tree
  app
  logic
  functions?
  methods?
  suites?
  bodies

# Kinds of code that are, by convention, in a folder or file of that name.
roles: |
  component
  handler
  controller
  service
  route
  model
  view
  migration
  script
  page
  hook
  reducer
  resolver
  template
  frontend
  backend
  server
  client
  domain
  core
  config

# Names for all of the project.
whole-project: |
  code ?base
  repo(?:sitory)?
  project
  monorepo
  workspace
  tree
  code
  source

# "In code, comments or docs" is everywhere too.
beside-code: |
  comments
  docs
  documentation
  logs
  output

# Words that start a reason or advice, and so end a ban.
ends-clause: |
  because
  since
  as (?:it|they|this|that)
  so
  which
  but
  and
  instead
  rather than
  in favou?r of
  use
  prefer

# Words that open a sentence with a condition or a place.
starts-condition: |
  when(?:ever)?
  if
  while
  for
  in
  inside
  within
  under
  during
  after
  before
  on
  once
  unless
  until
  outside

# Openings of a clause that makes an exception to the ban before it.
allowances: |
  (?:the (?:only |one |sole )?)?exceptions?(?: is| are|:)
  (?:it|they|this|that)(?:'s|'re| is| are) (?:only )?(?:fine|ok|okay|allowed|acceptable|permitted)(?: only)?
  (?:only )?(?:fine|ok|allowed)

# Words that may stand before "never".
before-order: |
  and
  but
  so
  please
  always
  also
  absolutely
  strictly
  generally
  just
  we
  you
  try to
  important
  critical

# A label that forbids what follows it.
forbidden-label: |
  forbidden
  banned
  prohibited
  disallowed
  not allowed

# A firm ban.
never: |
  never
  do not
  don'?t
  must not
  must never
  should not
  should never
  under no circumstances(?: should you)?

# A ban with a subject: "tests must not".
must-not: |
  (?:must|should|shall|may) (?:not|never)
  mustn't
  shouldn't
  (?:is|are) (?:not allowed|forbidden) (?:to|from)

# "`tox` is forbidden".
forbidden-state: |
  forbidden
  banned
  prohibited
  disallowed
  (?:not|never) (?:allowed|permitted|acceptable)
  off[- ]limits
  read-only(?= ?$| ?[,;—)]| for)

# Verbs that make a clause an order.
orders: |
  use
  prefer
  favou?r
  run
  call
  import
  choose
  go
  read
  get
  write
  log
  install
  invoke
  edit
  add
  build
  test
  format
  make
  create
  fetch
  load
  access
  throw
  raise
  stage
  search
  manage
  start
  wrap
  stick

# Words with which a description prescribes.
prescribes: |
  uses
  via
  through
  comes? from
  preferred
  always
  (?:run|built|formatted) with
  managed (?:by|with)
  package manager

# Headings that forbid each item under them.
forbidding-headings: |
  forbidden
  banned
  prohibited
  disallowed
  not allowed
  anti-?patterns?
  to avoid
  not to (?:do|use)
  (?:never|not) do
  hard no'?s?
  don'?ts

# Words between "before" and "pull request".
before-pull-request: |
  you
  each
  every
  any
  a
  an
  the
  your
  open(?:ing)?
  creat(?:e|ing)
  submit(?:ting)?
  rais(?:e|ing)

# With one of these, a sentence about running something is no order.
not-an-order: |
  never
  no need
  not need
  don't (?!forget)
  do not (?!forget)
  optional(?:ly)?
  consider
  may
  can
  could
  automatically
  hooks? (?:will |also )?runs?
  ci (?:will )?runs?

# "Before finishing".
finishing: |
  finish(?:ing)?
  completing
  (?:declaring|marking|considering|calling|reporting) [\w ]{0,20}(?:done|complete|finished)
  handing (?:off|back|over)

# What may follow "also update `b`".
as-well: |
  too
  as well
  accordingly
  to match
  in the same
  when
  after
  if

# What comes before a limit.
at-most: |
  under
  below
  within
  max(?:imum)?
  at most
  no (?:more|longer) than
  limit(?:ed)?
  (?:not|never) exceed
  up to
  less than
  fewer than
  wrap
  <=?
  ≤

# Words that show a rule to be in Spanish or Portuguese.
spanish-or-portuguese: |
  nunca
  não
  jamás
  siempre
  sempre
  pro(?:h)?ibido
  evit[ae]r?
  en (?:vez|lugar) de
  em vez de
  ao invés de
  antes de
  uses
  usar
  usa
  ejecutes
  edites
  modifiques
  hagas

# Japanese and Korean put "never use" after the name.
never-use-after: |
  (?:使用|実行)?は?禁止(?![使运運执執修直])
  使わず
  (?:使わ|使用し|実行し)ない(?:こと|でください|で)?
  (?:사용 ?)?금지
