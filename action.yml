name: scars
description: Fails a change that repeats a mistake recorded in .scars/, and marks the lines.
branding:
  icon: shield
  color: red

inputs:
  since:
    description: The commit to compare with. By default the pull request's base, or the commit before the push.
    default: ""
  fail-on:
    description: The lowest level that fails the job, of block, ask and warn.
    default: block
  sarif-file:
    description: Also write the findings to this file as SARIF, for code scanning.
    default: ""
  working-directory:
    description: The folder of the project, if it is not the top of the repository.
    default: .

runs:
  using: composite
  steps:
    - name: Build scars
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build

    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input or branch name is ever read as shell code.
      env:
        SINCE: ${{ inputs.since || github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        # A new branch has no commit before the push, and a forced push may have dropped it.
        if [ -z "$SINCE" ] && git cat-file -e "$BEFORE_PUSH^{commit}" 2>/dev/null; then SINCE=$BEFORE_PUSH; fi
        # In a shallow checkout the default branch is this very commit, and every change would pass.
        if [ -z "$SINCE" ] && [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          echo '::error::This checkout is shallow, so scars cannot see what changed. Give actions/checkout "fetch-depth: 0".'
          exit 2
        fi
        check=(node "$GITHUB_ACTION_PATH/dist/scars.cjs" check "--since=${SINCE:-origin/$DEFAULT_BRANCH}" "--fail-on=$FAIL_ON")
        if [ -n "$SARIF_FILE" ]; then "${check[@]}" --format sarif >"$SARIF_FILE" || [ $? = 1 ]; fi
        "${check[@]}" --format github
