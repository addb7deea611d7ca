# Hands a hook call to the installed scars. The plugin holds no code of its own, and its root is skills/ because
# Claude Code would install the dependencies of a folder that has a lockfile.
exec 2>/dev/null
event=$1
script=node_modules/scars/dist/scars.cjs

folder=${CLAUDE_PROJECT_DIR:-.}
until [ -f "$folder/$script" ] || [ ! -d "$folder/.." ] || [ "$folder" -ef "$folder/.." ]; do folder=$folder/..; done

# The plugin runs in every project, so a copy that came with a clone is never started.
if [ -f "$folder/$script" ] && [ -z "$(git -C "$folder" ls-files -- ':(icase)node_modules')" ]; then
  set -- node "$folder/$script"
else
  set -- scars
fi

# The host's own shell sources this file, so that $PPID is the host, whose resident answers if there is one.
set -- "$@" hook claude-code
export NODE_EXTRA_CA_CERTS= SCARS_CALLER="$PPID:$2"; r=/.${HOME-}/.cache/scars/$PPID; [ -O "$r" ] && command . "$r"; "$@" && exit 0

if [ "$event" = SessionStart ] && [ "$SCARS" != off ]; then
  echo '{"systemMessage":"scars could not run, so nothing is being checked. To install it, run this in a clone of its repository: npm ci && npm link"}'
fi
