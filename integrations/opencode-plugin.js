// Passes OpenCode's callbacks to `scars hook opencode`, and acts on its answers.
// Any exception here would deny the tool call, so nothing is thrown but a denial.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The words that start scars. Null in a project, where each machine finds its own copy. */
const LAUNCHER = null;
const TIMEOUT_MS = 30_000;
const INSTALL = 'npm ci && npm link, in a clone of scars';
const NOT_RUNNING = `scars could not run, so nothing is being checked. Install it (${INSTALL}), then run: scars doctor`;

/** Asks the resident, which the first call starts. It is the text that the other hosts' hooks hold. */
const THROUGH_RESIDENT =
  'export NODE_EXTRA_CA_CERTS= SCARS_CALLER="$PPID:$2"; r=/.${HOME-}/.cache/scars/$PPID; [ -O "$r" ] && command . "$r"; "$@"';
const SHELL = process.platform === 'win32' ? [] : ['/bin/sh', '-c', THROUGH_RESIDENT, 'sh'];
/** Under Yarn's Plug'n'Play, scars resolves from the project's folder. */
const THROUGH_PNP = "require(require.resolve('scars/dist/scars.cjs',{paths:[process.argv[1]]}))";

function installedAbove(directory) {
  for (let folder = directory; folder !== dirname(folder); folder = dirname(folder)) {
    const [script, pnp] = ['node_modules/scars/dist/scars.cjs', '.pnp.cjs'].map((file) => join(folder, file));
    if (existsSync(script)) return ['node', script];
    if (existsSync(pnp) && readFileSync(pnp, 'utf8').includes('["scars",'))
      return ['node', `--require=${pnp}`, '-e', THROUGH_PNP, directory];
  }
  return undefined;
}

function findLauncher(directory) {
  const installed = installedAbove(directory);
  if (installed) return installed;
  try {
    const options = { cwd: directory, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
    const [gitFolder, below] = execFileSync('git', ['rev-parse', '--git-common-dir', '--show-prefix'], options).split(
      '\n',
    );
    // A new worktree has no node_modules, so the main checkout's serves.
    const inMainCheckout = installedAbove(resolve(directory, gitFolder, '..', below));
    if (inMainCheckout) return inMainCheckout;
    const recorded = resolve(directory, gitFolder, 'scars/launcher.cjs');
    if (existsSync(recorded)) return ['node', recorded];
  } catch {
    // Outside git there is only PATH.
  }
  return ['scars'];
}

function runHook(launcher, payload) {
  const [program, ...words] = [...SHELL, ...launcher];
  return new Promise((done, fail) => {
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: '' };
    const options = { cwd: payload.cwd, env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true };
    const finish = (error, stdout) => (error ? fail(error) : done(stdout));
    const { stdin } = execFile(program, [...words, 'hook', 'opencode'], options, finish);
    stdin.on('error', () => {}).end(JSON.stringify(payload));
  });
}

export const Scars = async ({ client, directory }) => {
  let launcher;
  let toldNotRunning = false;
  const sessions = new Map();

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { waiting: [], working: false });
    return sessions.get(id);
  }

  /** Context that could not be given when it came, as one text. */
  const takeContext = (id) => sessionOf(id).waiting.splice(0).join('\n\n');

  async function show(message) {
    // `opencode run` has no screen for a toast.
    if (process.argv.includes('run')) process.stderr.write(`${message}\n`);
    else await client.tui.showToast({ body: { message, variant: 'warning', duration: 15_000 } });
  }

  async function ask(id, payload) {
    let answer = {};
    try {
      launcher ??= LAUNCHER ?? findLauncher(directory);
      answer =
        JSON.parse((await runHook(launcher, { ...payload, cwd: directory, parent: sessionOf(id).parent })) || '{}') ??
        {};
    } catch {
      launcher = undefined;
      if (!toldNotRunning) answer = { notice: NOT_RUNNING };
      toldNotRunning = true;
    }
    if (answer.notice) show(answer.notice).catch(() => {});
    if (answer.context) sessionOf(id).waiting.push(answer.context);
    return answer;
  }

  async function endTurn(id, event) {
    const session = sessionOf(id);
    // Idle also follows an interrupt, twice. A subagent's parent has gone on, so it cannot be sent back.
    if (!session.working || session.parent) return;
    session.working = false;
    const { sendBack } = await ask(id, { hook: 'event.session.idle', input: event, reply: session.reply });
    if (!sendBack) return;
    const body = { ...session.speaker, parts: [{ type: 'text', text: sendBack }] };
    await client.session.promptAsync({ path: { id }, body });
  }

  async function follow(event) {
    const { sessionID, info, error } = event.properties ?? {};
    if (event.type === 'session.created')
      sessionOf(info.id).parent = sessions.get(info.parentID)?.parent ?? info.parentID;
    if (event.type === 'session.deleted') sessions.delete(info.id);
    if (event.type === 'session.error' && error) sessionOf(sessionID).working = false;
    if (event.type === 'session.compacted') await ask(sessionID, { hook: 'event.session.compacted', input: event });
    if (event.type === 'session.idle') await endTurn(sessionID, event);
  }

  return {
    'chat.message': async (input, output) => {
      const { sessionID, agent, model } = input;
      Object.assign(sessionOf(sessionID), { working: true, reply: undefined, speaker: { agent, model } });
      await ask(sessionID, { hook: 'chat.message', input, output });
      const last = output.parts?.at(-1);
      const text = last?.id && takeContext(sessionID);
      if (!text) return;
      output.parts.push({
        id: `${last.id}s`,
        sessionID,
        messageID: last.messageID,
        type: 'text',
        text,
        synthetic: true,
      });
    },
    'tool.execute.before': async (input, output) => {
      const { deny } = await ask(input.sessionID, { hook: 'tool.execute.before', input, output });
      if (deny) throw new Error(deny);
    },
    'tool.execute.after': async (input, output) => {
      await ask(input.sessionID, { hook: 'tool.execute.after', input, output });
      const text = typeof output?.output === 'string' && takeContext(input.sessionID);
      if (text) output.output += `\n\n${text}`;
    },
    'experimental.text.complete': async (input, output) => {
      sessionOf(input.sessionID).reply = output.text;
    },
    event: ({ event }) => follow(event).catch(() => {}),
  };
};
