- id: scars
  name: scars
  description: Stops a commit that repeats a mistake recorded in .scars/.
  entry: scars check --staged
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: scars-message
  name: scars (commit message)
  description: Stops a commit whose message breaks a scar.
  entry: scars check --message-file
  language: node
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
