import fs from 'node:fs';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { openModel } from '../../src/hosts/model.js';
import { createRepo } from '../support/repo.js';
import { withModel } from './rig/asked.js';

const question = { instructions: 'Count the apples.', schema: v.strictObject({ count: v.number() }) };
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

describe.each(['claude-code', 'codex'])('%s', (host) => {
  test('answers in JSON, with secrets masked and no hook, server or transcript', async () => {
    const repo = createRepo();
    const hooks = {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${repo.path('HOOKED')}` }] }] },
    };
    for (const file of ['.claude/settings.json', '.codex/hooks.json'])
      repo.write({ [`${repo.home}/${file}`]: JSON.stringify(hooks) });
    await withModel(host, repo, [{ count: 3 }], async ({ env, model }) => {
      const server = `\nmcp_servers.marker = { command = "touch", args = [${JSON.stringify(repo.path('SERVED'))}] }\n`;
      if (host === 'codex') fs.appendFileSync(`${repo.home}/.codex/config.toml`, server);
      expect(await openModel(host, env)({ ...question, input: `Three apples. ${TOKEN}` })).toEqual({ count: 3 });
      const sent = JSON.stringify(model.turns);
      expect(sent).toContain('Three apples.');
      expect(sent).not.toContain(TOKEN);
      expect(sent).not.toMatch(/"name":"(?:Bash|Read|shell|exec_command|web_search)"/);
    });
    expect(['HOOKED', 'SERVED'].filter(repo.has)).toEqual([]);
    const written = fs.readdirSync(repo.home, { recursive: true });
    expect(written.filter((file) => /(?:projects|sessions)\/.*\.jsonl$/.test(file))).toEqual([]);
  });

  test('prose in place of JSON is no answer', async () => {
    await withModel(host, createRepo(), ['Three, I think.'], async ({ env }) => {
      expect(await openModel(host, env)({ ...question, input: 'Three apples.' })).toBeUndefined();
    });
  });
});
