// Installs the agents' real clients, and the tools that manage git hooks, from npm, once, outside the checkout.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const PACKAGES = {
  'claude-code': '@anthropic-ai/claude-code@2.1.358',
  codex: '@openai/codex@0.177.3',
  gemini: '@google/gemini-cli@0.72.0',
  copilot: '@github/copilot@1.0.102',
  opencode: 'opencode-ai@1.19.5',
  qwen: '@qwen-code/qwen-code@0.24.4',
  pi: '@earendil-works/pi-coding-agent@1.11.0',
  husky: 'husky@9.1.7',
  lefthook: 'lefthook@2.3.3',
};
const ATTEMPTS = 3;

export function clientFolder(host) {
  return path.join(process.env.SCARS_TEST_CLIENTS, `${host}-${PACKAGES[host].split('@').at(-1)}`);
}

/** Qwen Code and Pi need a newer Node than scars does. */
export function newerNode() {
  const isNewEnough = process.versions.node.localeCompare('22.19', 'en', { numeric: true }) >= 0;
  return isNewEnough ? process.execPath : path.join(process.env.SCARS_TEST_CLIENTS, 'node/bin/node');
}

function install(host, attempt = 1) {
  // Renamed only when whole, so that a download that was cut short is never taken for a client.
  const partial = fs.mkdtempSync(`${clientFolder(host)}-partial-`);
  try {
    const flags = ['--prefix', partial, '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...flags, PACKAGES[host]], { stdio: 'inherit', timeout: 900_000 });
    fs.renameSync(partial, clientFolder(host));
  } catch (error) {
    fs.rmSync(partial, { recursive: true, force: true });
    if (fs.existsSync(clientFolder(host))) return;
    if (attempt === ATTEMPTS) throw error;
    install(host, attempt + 1);
  }
}

export function setup() {
  process.env.SCARS_TEST_CLIENTS ??= path.join(os.homedir(), '.cache/scars-test-clients');
  fs.mkdirSync(process.env.SCARS_TEST_CLIENTS, { recursive: true });
  for (const host of Object.keys(PACKAGES)) if (!fs.existsSync(clientFolder(host))) install(host);
  if (fs.existsSync(newerNode())) return;
  const prefix = path.resolve(newerNode(), '../..');
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=22'], {
    stdio: 'inherit',
  });
}
