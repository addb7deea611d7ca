# The English that rules are written in. Each line is a regex, matched in any letter case. § stands for a piece of code.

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
  use of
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
  either
  these
  those
  following
  directly
  manually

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
  too
  etc
  anymore
  any ?more
  on (?:its|your) own
  under any circumstances?
  for any(?:thing| reason)
  and (?:friends|the like|similar)
  or (?:similar|the like|equivalents?)
  locally
  first
  behind
  left
  in (?:sql|queries|your responses?)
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

# Words that start a reason or advice, and so end a ban.
ends-clause: |
  because
  since
  as (?:it|they|this|that)
  so
  which
  but
  and(?= (?:use|prefer|never|do not|don't|no|always|avoid|§))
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

# "`tox` is forbidden".
forbidden-state: |
  forbidden
  banned
  prohibited
  disallowed
  (?:not|never) (?:allowed|permitted|acceptable)
  off[- ]limits
  read-only(?= ?$| ?[,;—)]| for)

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

# Verbs that mean "use".
verb-use: |
  us(?:e|ing)
  reach for
  install(?:ing)? (?:packages|dependencies) with
  (?:suppress|silence) (?:\w+ )?(?:errors|warnings) with
  do
  pass(?:ing)?
  leav(?:e|ing)(?! out)
  put(?:ting)?
  includ(?:e|ing)
  set(?:ting)?

# Verbs that make "..., not `b`" an order.
orders: |
  use
  prefer
  favou?r
  run
  call
  import
  edit
  install
  read
  log
  format

# With one of these, advice is for some purpose or place, and so is its "not `b`".
narrows-advice: |
  to
  for
  when
  where
  while
  if
  in
  inside
  on
  at
  as
  by
  with
  via
  through
  that
  which
  after
  before
  during

# Words that make an exception to the rule before them.
exceptions: |
  except
  (?<=^|\b(?:the|only|one|sole) )exceptions?(?: is| are| of)?(?=:| (?!types?|handl))
  unless
  other than
  apart from
  (?:only|but)(?= (?:if|when|where|in|for|on|as) )
  only use(?= .*\b(?:if|when|in|for)\b)
  (?:fine|ok|okay|(?<!not |never )(?:allowed|acceptable|permitted))(?: only)?

# With one of these, a sentence mentions a commit format without requiring it.
not-required: |
  (?:not|never|don't|no|avoid)\b[^,;]*(?:conventional|required|used|enforced)
  optional
  if\b
  when possible
  loosely
  roughly
  ideally
  consider
  such as conventional
  generat
  deriv
  pars
  read\b
  release-please
  changelog
  suggest

# Actions that are named in words. src/learn/instructions/checks/habits.ts has the commands of each.
force-push: |
  force[- ]?push(?:es|ing)?
skip hooks: |
  (?:skip|bypass|disabl)(?:e|p?ing)? (?:the |any )?(?:§ |git |pre-?commit |pre-?push |commit )*hooks?(?: (?:with|using|via) §)?
amend: |
  amend(?:ing)?(?: (?:a |the )?(?:existing |previous )?commits?)?
open pull requests: |
  (?:open|creat|submit)(?:e|t?ing)? (?:a |any |new )?(?:prs?|pull requests?)
create tags: |
  creat(?:e|ing) (?:§ )?tags
add dependencies: |
  (?:add|install|introduc)(?:e|ing)? (?:any |a )?(?:new )?(?:third-party |external |§ )?(?:dependenc(?:y|ies)|deps|packages)
  new dependencies
AI attribution: |
  (?:\w+/)?(?:ai|claude(?: code)?|codex|copilot|agent|assistant|llm)[- ](?:attributions?|co-?author\w*)
  attribution
  (?:yourself|ai|claude) as (?:a )?co-?author
  (?:ai|claude)(?: or (?:ai|claude))?(?= in (?:the |any )?(?:commit|pr))
co-authors: |
  co-?author(?:ed)?(?:[- ]by|s)?
commit: |
  (?:auto-?)?commit(?:ting)?(?: (?:any |your |the |all )?(?:changes|code|work|anything|commits))?
  (?:mak|creat)(?:e|ing) (?:a |any )?commits?
  (?:direct )?commits
  work(?:ing)?(?= (?:directly )?on\b)
push: |
  push(?:ing)?(?: (?:any |your |the |all )?(?:changes|code|work|anything|commits))?
  (?:direct )?pushes
merge: |
  merg(?:e|ing)(?! commits)(?: (?:a |your own )?(?:prs?|pull requests?))?
rebase: |
  rebas(?:e|ing)
stash: |
  stash(?:ing)?(?: changes)?
publish: |
  publish(?:ing)?
