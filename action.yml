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
  strict:
    description: Fail the job when a scar is broken, or a parser is missing.
    default: "true"
  language-packs:
    description: Parsers to install besides those that the project needs, or other versions of them, such as "ruby@0.0.7".
    default: ""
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
      env:
        PACKS: ${{ inputs.language-packs }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build
        if [ -n "$PACKS" ]; then
          read -r -a packs <<<"${PACKS//[,$'\n']/ }"
          npm install --no-save --ignore-scripts --no-audit --no-fund "${packs[@]/#/@ast-grep/lang-}"
        fi

    - name: Fetch the parsers that the project needs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The check says which one is missing, and fails for it when it is strict.
      run: node "$GITHUB_ACTION_PATH/dist/scars.cjs" languages --install || true

    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input or branch name is ever read as shell code.
      env:
        SINCE: ${{ inputs.since || github.event.merge_group.base_sha }}
        PR_HEAD: ${{ github.event.pull_request.head.sha }}
        PR_BASE: ${{ github.event.pull_request.base.sha }}
        PR_BASE_BRANCH: ${{ github.event.pull_request.base.ref }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        FAIL_ON: ${{ inputs.fail-on }}
        STRICT: ${{ inputs.strict }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        commit() { git rev-parse --quiet --verify "$1^{commit}"; }

        # The event's base commit can be older than the branch, and would bring in the branch's own later changes.
        if [ -z "$SINCE" ] && [ -n "$PR_HEAD" ]; then
          if [ "$(commit HEAD^2)" = "$PR_HEAD" ]; then
            SINCE=$(commit HEAD^1) # What is checked out is GitHub's merge of the pull request into this commit.
          else
            SINCE=$(commit "refs/remotes/origin/$PR_BASE_BRANCH" || echo "$PR_BASE")
            if git merge-base --is-ancestor HEAD "$SINCE" 2>/dev/null; then
              echo "::warning::The checkout holds nothing that the base branch lacks, so scars has nothing to judge."
            fi
          fi
        fi
        # A new branch has no commit before the push, and a forced push may have dropped it.
        if [ -z "$SINCE" ]; then SINCE=$(commit "$BEFORE_PUSH" || true); fi
        # In a shallow checkout the default branch is this very commit, and every change would pass.
        if [ -z "$SINCE" ] && [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          echo '::error::This checkout is shallow, so scars cannot see what changed. Give actions/checkout "fetch-depth: 0".'
          exit 2
        fi

        check=(node "$GITHUB_ACTION_PATH/dist/scars.cjs" check --committed "--since=${SINCE:-origin/$DEFAULT_BRANCH}")
        check+=("--fail-on=$FAIL_ON")
        if [ "$STRICT" != false ]; then check+=(--strict); fi

        # GitHub shows only ten annotations of a kind, so the whole report goes to the log and to the job's summary.
        report=$(NO_COLOR=1 "${check[@]}") || [ $? = 1 ] || exit 2
        # It quotes the pull request's code, which must be read neither as a workflow command nor as Markdown.
        pause=$(node -p 'crypto.randomUUID()')
        printf '%s\n' "::stop-commands::$pause" "$report" "::$pause::"
        # GitHub drops a summary of more than 1 MiB.
        LC_ALL=C awk 'BEGIN { print "### scars\n" }
          (size += length($0) + 5) > 1000000 { cut = 1 }
          !cut { print "    " $0 }
          END { if (cut) print "\nThe rest is in the log." }' <<<"$report" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"

        if [ -n "$SARIF_FILE" ]; then "${check[@]}" --format sarif >"$SARIF_FILE" || [ $? = 1 ]; fi
        "${check[@]}" --format github
