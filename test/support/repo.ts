import { execFile, execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const BIN = path.resolve(import.meta.dirname, '../../dist/scars.cjs');

/** Installed under another name, so that scars does not find it beside itself. */
export const parserPackage = (language) => path.resolve(import.meta.dirname, `../../node_modules/parser-${language}`);

const QUICK_CLI = path.join(import.meta.dirname, 'quick-cli.cjs');

/** Node's arguments for one command. With SCARS_TEST_THOROUGH, every command goes through the executable, as the hook does. */
const launch = (args) => [process.env.SCARS_TEST_THOROUGH || args[0] === 'hook' ? BIN : QUICK_CLI, ...args];

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

export function scarFile(front, body = 'Take the other road.') {
  return `---\n${front}\n---\n# A lesson\n\n${body}\n`;
}

const freshGitFiles = {};

/** Starting git is most of what a small test costs, so `git init` runs once, and later repositories copy what it wrote. */
function initGit(repo) {
  if ('.git/HEAD' in freshGitFiles) {
    for (const folder of ['objects', 'refs', 'hooks']) fs.mkdirSync(repo.path(`.git/${folder}`), { recursive: true });
    repo.write(freshGitFiles);
    return;
  }
  repo.git('init', '-q', '-b', 'main');
  // Otherwise each commit starts a second git.
  repo.git('config', 'maintenance.auto', 'false');
  for (const file of ['.git/HEAD', '.git/config', '.git/info/exclude'].filter(repo.has))
    freshGitFiles[file] = repo.read(file);
}

/** A real repository with a home folder of its own. In `files`, null removes a file. */
export function createRepo(files = {}, { name = 'app', git: withGit = true, commit: withCommit = true } = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'repo-')));
  const root = path.join(base, name);
  const home = path.join(base, 'home');
  for (const folder of [root, home]) fs.mkdirSync(folder, { recursive: true });
  const env = {
    PATH: process.env.PATH,
    SYSTEMROOT: process.env.SYSTEMROOT,
    HOME: home,
    USERPROFILE: home,
    TMPDIR: base,
    SCARS_HOME: path.join(home, 'scars'),
    // The test's process would be its host, and outlive the test.
    SCARS_RESIDENT: 'off',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  };

  const repo = {
    root,
    home,
    env,
    /** What the library's functions take. */
    options: { cwd: root, env },
    path: (file) => path.resolve(root, file),
    read: (file) => fs.readFileSync(repo.path(file), 'utf8'),
    has: (file) => fs.existsSync(repo.path(file)),
    git: (...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim(),

    write(changes) {
      for (const [file, content] of Object.entries(changes)) {
        fs.mkdirSync(path.dirname(repo.path(file)), { recursive: true });
        if (content === null) fs.rmSync(repo.path(file), { recursive: true });
        else fs.writeFileSync(repo.path(file), content);
      }
      return repo;
    },

    commit(subject, changes = {}, { days = 0 } = {}) {
      repo.write(changes).git('add', '-A');
      const dated = { ...env, GIT_AUTHOR_DATE: daysAgo(days), GIT_COMMITTER_DATE: daysAgo(days) };
      const args = ['-c', 'core.abbrev=40', 'commit', '--allow-empty', '-m', subject];
      const summary = execFileSync('git', args, { cwd: root, env: dated, stdio: 'pipe', maxBuffer: 2 ** 28 });
      return /[0-9a-f]{40}(?=\])/.exec(summary)[0];
    },

    /** Writes a scar without committing it. */
    scar: (id, front, body) => repo.write({ [`.scars/${id}.md`]: scarFile(front, body) }),

    /**
     * Gives this home the parsers of ruby, php or csharp, as `scars add` would. A process loads its parsers once, so
     * only `run`, `start` and `json` may use them: through the library, other tests would see them too.
     */
    withParsers(...languages) {
      fs.mkdirSync(path.join(env.SCARS_HOME, '.parsers'), { recursive: true });
      for (const language of languages)
        fs.symlinkSync(parserPackage(language), path.join(env.SCARS_HOME, '.parsers', language), 'junction');
      return repo;
    },

    /** Runs the built command line, in a process of its own. */
    run(args, { input = '', cwd = '.', env: extra = {} } = {}) {
      const options = { cwd: repo.path(cwd), env: { ...env, ...extra }, input, encoding: 'utf8', maxBuffer: 2 ** 28 };
      const { status, stdout, stderr } = spawnSync(process.execPath, launch(args), options);
      return { status, stdout, stderr };
    },

    /** As `run`, for parallel calls and for tests that serve a mock. */
    start(args, { input = '', cwd = '.', env: extra = {} } = {}) {
      return new Promise((done) => {
        const options = { cwd: repo.path(cwd), env: { ...env, ...extra } };
        const finish = (error, stdout, stderr) => done({ status: error ? error.code : 0, stdout, stderr });
        execFile(process.execPath, launch(args), options, finish)
          .stdin.on('error', () => {})
          .end(input);
      });
    },

    json(...args) {
      const { status, stdout, stderr } = repo.run([...args, '--format', 'json']);
      if (status !== 0 && status !== 1) throw new Error(`scars ${args.join(' ')} exited ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };

  if (withGit) initGit(repo);
  if (withGit && withCommit) repo.commit('Begin', files, { days: 90 });
  else repo.write(files);
  return repo;
}
