// test/clients/powershell.test.ts compares the parser with PowerShell itself. These are the verdicts that follow from it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf } from '../../../src/engine/events-of.js';
import { hook } from '../../../src/index.js';
import { parseShell } from '../../../src/syntax/shell/parse.js';
import { createRepo } from '../../support/repo.js';
import { filesOf, judgeLast, ROOT, verdict } from './support.js';

const typed = (command) => ({ kind: 'command', command, cwd: ROOT, shell: 'powershell' });
const parse = (command) => parseShell(command, ROOT, undefined, 'powershell');
const banning = (run) => `level: block\nmatch:\n  command: ${run}`;
const encoded = (text) => Buffer.from(text, 'utf16le').toString('base64');

test.each([
  ['git push --force', 'git fetch; if ($?) { git push --force }', 'if ($false) { git push --force }'],
  ['git push --force', '& "C:\\Program Files\\Git\\cmd\\git.exe" push -f', '"git push -f"'],
  ['git push --force', "$flag = '-f'; Git push $FLAG", "$flag = '-f'; if ($env:CI) { $flag = '-u' }; git push $flag"],
  ['git push --force', 'icm { git push -f }', 'icm -ComputerName box { git push -f }'],
  ['git push --force', 'pwsh -Command { git push -f }', 'git push -f; }'],
  ['git push --force', 'git commit -F - <<EOF\nx\nEOF\ngit push -f', 'git commit -F - <<EOF\ngit push -f\nEOF'],
  ['npm install', 'git commit -m "$(npm install)"', 'git commit -m "Drop `npm install` from the guide"'],
  ['rm -rf', 'del -Rec -Fo build', 'Remove-Item -Recurse -Force build -WhatIf'],
  ['rm -rf', 'rm -rf build', 'rm -Force build'],
  ['Remove-Item', 'ri a.txt', 'Get-Help Remove-Item'],
  ['sleep', 'Start-Sleep -s 5', "'Start-Sleep 5'"],
])('`%s` is in %j, and not in %j', (run, bad, good) => {
  expect([bad, good].map((command) => verdict(banning(run), [typed(command)]))).toEqual(['fires', 'silent']);
});

test.each([
  [`powershell.exe -ExecutionPolicy Bypass -NoP -Comm 'if ($x) { git push -f }'`, 'fires'],
  [`powershell "git push -f"`, 'fires'],
  [`pwsh -enc ${encoded('& git push -f')}`, 'fires'],
  [`echo 'git push -f' | pwsh -Command -`, 'fires'],
  [`echo '& { git push -f }' > a.ps1; pwsh -File a.ps1`, 'fires'],
  [`pwsh -c 'Write-Host "a\\"; "git push -f"'`, 'silent'],
  ['pwsh -File theirs.ps1 -c git push -f', 'silent'],
  ['pwsh -enc "$CODE"', 'silent'],
])('from a POSIX shell, %j %s', (command, expected) => {
  expect(verdict(banning('git push --force'), [command])).toBe(expected);
});

test.each([
  ['Get-Content .env', 'Test-Path .env'],
  ['gc -Tail 5 -LiteralPath .\\.env', 'gc .env.example'],
  ["Select-String KEY '.e*v'", 'Select-String .env README.md'],
  ['$name = Join-Path $PWD .env; (type $name).Length', 'Get-Content $name'],
  ['Get-Item .env | cat', 'Get-Item .env'],
  ["[IO.File]::ReadAllText('.env')", "[IO.File]::Exists('.env')"],
])('%j reads the file, and %j does not', (...commands) => {
  const reads = (command) =>
    eventsOf(typed(command), ROOT, filesOf({ '.env': 'A=1\n' })).some(
      ({ kind, path }) => kind === 'read' && path === `${ROOT}/.env`,
    );
  expect(commands.map(reads)).toEqual([true, false]);
});

test('a finding quotes the command as it was written', () => {
  const { findings } = judgeLast(banning('rm -rf'), [typed('cd web; ri -r -fo "my build" 2>$null')]);
  expect(JSON.stringify(findings)).toContain(JSON.stringify('ri -r -fo "my build" 2>$null'));
});

test('a check of the status guards what follows, and the environment is passed on', () => {
  for (const line of [
    'npm test; if ($?) { git commit }',
    'npm test\nif ($LASTEXITCODE -ne 0) { exit 1 }\ngit commit',
  ]) {
    const commit = parse(`$env:HUSKY = 0; ${line}`).invocations.at(-1);
    expect([commit.guard?.passed[0].program, commit.env.HUSKY.value]).toEqual(['npm', '0']);
  }
  for (const line of ['Set-Item Env:HUSKY 0', "[Environment]::SetEnvironmentVariable('HUSKY', '0')"])
    expect(parse(`${line}; git commit`).invocations.at(-1).env.HUSKY?.value, line).toBe('0');
  expect(parse('npm test; git commit').invocations.at(-1).guard).toBeUndefined();
});

test('nesting and growth are bounded, and no text makes it fail', () => {
  for (const opening of ['(', '& {', '"$(', '@{a=', '!', '$a[', '$a = ', '$a.b(', 'if (1) {'])
    expect(() => parse(`$x = ${opening.repeat(5000)}`), opening).toThrow('nests more than the limit');
  for (const unclosed of ['<#;', 'git "${']) expect(parse(unclosed.repeat(50_000)).broken).toBe(true);
  expect(() => parse("$a = 'iex $a'; iex $a")).toThrow('limit');
  expect(parse(`$a = 'x', 'y'\n${'$a = $a, $a\n'.repeat(60)}git push`).invocations.at(-1).program).toBe('git');
  const tokens = [...'$@(){}[]"\'`|&;,.=<>#*-\n ', 'git ', '$a', 'if ', 'param', 'switch ', 'rm ', '::', 'function f'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 14 }), (parts) => void parse(parts.join(''))),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ['claude-code', { hook_event_name: 'PreToolUse', tool_name: 'PowerShell' }, 'tool_input'],
  ['copilot', { hook_event_name: 'preToolUse', toolName: 'powershell' }, 'toolArgs'],
])("%s's PowerShell tool is read as PowerShell", async (host, fields, key) => {
  const repo = createRepo().scar('no-npm', banning('npm install'));
  const send = (command) => hook({ ...repo.options, host, payload: { cwd: repo.root, ...fields, [key]: { command } } });
  expect(await send('git commit -m "Drop `npm install`"')).toBeUndefined();
  expect(JSON.stringify(await send('& { npm install }'))).toContain('deny');
});
