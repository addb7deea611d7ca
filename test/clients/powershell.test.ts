// What scars makes of a PowerShell text, against what PowerShell does with it. `git` and `npm` only note their arguments.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventsOf } from '../../src/engine/events-of.js';
import { parseShell } from '../../src/syntax/shell/parse.js';
import { CMDLETS, cmdletNamed, parameterNamed } from '../../src/syntax/shell/powershell/cmdlets.js';
import { POWERSHELL, powershell } from '../support/powershell.js';
import { createRepo } from '../support/repo.js';

/** One case a paragraph. Each takes every branch that scars follows. `´` stands for a backtick. */
const cases = (text) => text.replaceAll('´', '`').replaceAll('$\\{', '${').trim().split('\n\n');

const PROGRAMS = cases(String.raw`
git checkout -- . ; git log --format=%h -5; npm i @types/node; git checkout -; git diff a..b HEAD~1 +main

git commit -m "Drop ´npm install´ from the guide" -m 'it''s' -m "say ""hi"" ´"x´" ´$5" -m"glued" --pretty="%h %s"

git commit -m “curly; npm install” -m ‘single’ -m ''

git push ´
  --force # npm install
<# npm
install #> git status a#b

g´it pu´sh; & 'git' fetch; & "git" pull; . git tag; &git init

$tool = 'git'; $Flag = "--force"; & $TOOL push $flag "$flag-with-lease" $\{flag}x x$flag $null

$all = 'push', '--force'; git $all; git @all; $more = @('a'
'b'); $more += 'c'; npm $more; git @('x', 'y') ('p' + 'q') "$('r')s"

$dir = 'web'; git add $dir/a.ts "$dir\b.ts" a,b

git commit -m @'
Fix $it
npm install
'@

$who = 'Ann'; git commit -m @"
By $who, "quoted"
´$(npm install)
"@

git fetch; if ($?) { git push } ; git gc; if ($LASTEXITCODE -eq 0) { npm test }

git fetch && git push | Out-Null; if ($false) { npm never } elseif ($true) { npm first } else { npm never }

foreach ($remote in 'a', 'b') { git push $remote }; 'c', 'd' | % { git pull $_ }

try { git push } finally { git gc }; do { npm once } while ($false); switch ('a') { 'a' { npm case } }

function Ship($remote) { git push $remote }; function Idle { npm never }; ship origin; $idle = { npm never }

& { git one }; $later = { git two }; & $later; Invoke-Command -ScriptBlock { git three }; Write-Output { npm never }

$out = git status; "$(git log)"; $table = @{ a = (git tag); b = 1 }; [void](git gc); (git diff) -join ','; $null = npm ls

Invoke-Expression 'git push -f'; 'npm ci' | iex; $line = 'git ' + 'gc'; iex -Com $line; Write-Host 'npm never'

Start-Process git -Wait -Arg 'commit', '-m "a b"'; Start-Process -FilePath npm -ArgumentList 'ci' -Wait -WorkingDirectory web

cd web; git one; Set-Location ..; Push-Location -Path .\web; git two; Pop-Location; git three (Join-Path web a.ts)

Set-Alias g git; g push -f; function n { npm @args }; n ci --silent; & (Get-Command git) gc; { git tag }.Invoke()

git --% log $x ;y

git a 2>&1 > $null; git b *> $null; git c 2>$null

pwsh -NoProfile -Command 'git push; git gc'; pwsh -nop -c git tag v1; pwsh -nop -ec ZwBpAHQAIABwAHUAbABsAA==

git push; if (

git push "open

git push
git commit < message.txt`);

const FILES = { 'a.txt': 'one\n', 'b.txt': 'two\n', 'web/a.ts': 'three\n' };
const CHANGES = cases(String.raw`
Set-Content a.txt 'new'; Add-Content -Pat b.txt -Val 'x', 'y'; Set-Content -Value "z" -NoNew .\web\c.ts

'new' > a.txt; 'more' >> b.txt; echo hi | Out-File web/c.ts -Enc utf8; "x" | Out-File -App -FilePath web\a.ts

@'
line $1
'@ | Set-Content -LiteralPath a.txt; Get-Content b.txt | Tee-Object c.txt | Out-Null

Remove-Item a.txt, b.txt; ri -r -fo web

del *.txt -WhatIf; Remove-Item -Path:web/a.ts -Confirm:$false -ea 0

Get-ChildItem *.txt | Remove-Item; gci web -Filter *.ts | ri

gci web -Filter *.ts | % { Remove-Item $_.FullName }; foreach ($file in Get-ChildItem a*.txt) { del $file }; ri (Resolve-Path b.txt)

'a.txt' | Remove-Item; $gone = @{ Path = 'web'; Recurse = $true }; Remove-Item @gone

Copy-Item a.txt web; Move-Item -Dest c.txt b.txt; Rename-Item web/a.ts d.ts

New-Item c.txt -Value 'x'; ni -ItemType Directory made; New-Item -Path web -Name e.ts; Clear-Content a.txt

if (-not (Test-Path a.txt)) { Set-Content a.txt 'x' }; if (Test-Path b.txt) { Remove-Item b.txt }

Remove-Item -f a.txt; Set-Content -Nonsense b.txt x

[IO.File]::WriteAllText("$PWD/a.txt", 'new'); [System.IO.File]::Delete("$PWD/b.txt")`);

describe.skipIf(!POWERSHELL)('as in PowerShell itself', () => {
  /** Gives what `script` puts out. It finds `input` in `$all`. */
  function ask(repo, script, input) {
    repo.write({ 'input.json': JSON.stringify(input) });
    const env = { PATH: `${repo.path('bin')}:${path.dirname(POWERSHELL)}:/usr/bin:/bin` };
    const all = '$all = Get-Content input.json -Raw | ConvertFrom-Json';
    const { stderr } = powershell(
      repo,
      `${all}; $start = $PWD; ConvertTo-Json -Depth 5 @(${script}) > $start/output.json`,
      { env },
    );
    return repo.has('output.json') ? JSON.parse(repo.read('output.json')) : expect.fail(stderr);
  }

  /** Runs each text in a folder of its own, and gives the folders. */
  function runAll(texts) {
    const repo = createRepo();
    const note =
      '#!/bin/sh\n{ for word in "$PWD" "${0##*/}" "$@"; do printf "%s\\0" "$word"; done; printf "\\1"; } >> "$NOTES"\n';
    repo.write({ 'bin/git': note, 'bin/npm': note });
    for (const name of ['git', 'npm']) fs.chmodSync(repo.path(`bin/${name}`), 0o755);
    const folders = texts.map((_, index) => repo.path(`case${index}`));
    for (const folder of folders) {
      repo.write({ [`${folder}.notes`]: '' });
      for (const [file, text] of Object.entries(FILES)) repo.write({ [`${folder}/${file}`]: text });
    }
    const script = `foreach ($case in $all) {
      Set-Location $case.folder; $env:NOTES = "$($case.folder).notes"
      try { & ([scriptblock]::Create($case.text)) *> $null } catch {}
    }`;
    ask(
      repo,
      script,
      texts.map((text, index) => ({ text, folder: folders[index] })),
    );
    return folders;
  }

  test('the same programs are started, with the same arguments and in the same folders', () => {
    for (const [index, folder] of runAll(PROGRAMS).entries()) {
      const notes = fs.readFileSync(`${folder}.notes`, 'utf8').split('\x01').slice(0, -1);
      const ours = parseShell(PROGRAMS[index], folder, undefined, 'powershell')
        .invocations.filter(({ program }) => program === 'git' || program === 'npm')
        .map(({ cwd, program, args }) => [cwd, program, ...args]);
      expect.soft(ours, PROGRAMS[index]).toEqual(notes.map((note) => note.split('\0').slice(0, -1)));
    }
  });

  test('files end up with the same texts', () => {
    for (const [index, folder] of runAll(CHANGES).entries()) {
      const ours = Object.fromEntries(Object.entries(FILES).map(([file, text]) => [`${folder}/${file}`, text]));
      const below = (inner) => Object.keys(ours).filter((file) => file.startsWith(`${inner}/`));
      const files = {
        read: (file) => ours[file] ?? null,
        list: (inner) => (below(inner).length > 0 ? below(inner) : undefined),
      };
      const events = eventsOf({ kind: 'command', command: CHANGES[index], shell: 'powershell' }, folder, files);
      for (const { path: file, from, after } of events.filter(({ kind }) => kind === 'change')) {
        delete ours[from];
        if (after === null) delete ours[file];
        else ours[file] = after;
      }
      const real = fs
        .readdirSync(folder, { recursive: true })
        .map((file) => `${folder}/${file}`)
        .filter((file) => fs.statSync(file).isFile());
      expect
        .soft(ours, CHANGES[index])
        .toEqual(Object.fromEntries(real.map((file) => [file, fs.readFileSync(file, 'utf8')])));
    }
  });

  test('every statement of the scripts that PowerShell ships can be read', () => {
    const script = `Get-ChildItem $PSHOME -Recurse -Include *.ps1, *.psm1, *.psd1 | ForEach-Object {
      $tree = [Management.Automation.Language.Parser]::ParseFile($_.FullName, [ref]$null, [ref]$null)
      $tree.FindAll({ $args[0].Parent -is [Management.Automation.Language.NamedBlockAst] }, $true).Extent.Text
    }`;
    const texts = ask(createRepo(), script, []).filter(Boolean);
    expect(texts.length).toBeGreaterThan(500);
    const unread = texts.filter((text) => parseShell(text, '/', undefined, 'powershell').broken);
    expect(
      unread.sort((one, other) => one.length - other.length).slice(0, 5),
      `${unread.length} of ${texts.length}`,
    ).toEqual([]);
  });

  test('a cut-off text is read whenever PowerShell accepts it', () => {
    const texts = [...PROGRAMS.slice(0, -4), ...CHANGES].flatMap((text) =>
      [...text].map((_, end) => text.slice(0, end + 1)),
    );
    const script = `foreach ($text in $all) {
      $faults = $null; $null = [Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$faults); -not $faults
    }`;
    const accepted = ask(createRepo(), script, texts);
    // A text that is handed on may be cut off inside.
    const own = texts.filter((text, index) => accepted[index] && !/iex|Invoke-Expression/.test(text));
    expect(own.filter((text) => parseShell(text, '/', undefined, 'powershell').broken)).toEqual([]);
  });

  test('aliases and shortened parameters mean the same', () => {
    const script = `foreach ($name in $all) {
      $command = Get-Command $name
      $own = $command.Parameters.Values | Where-Object { -not $_.IsDynamic -or $name -like '*-Content' }
      $starts = foreach ($whole in $own.Name) { foreach ($end in 1..$whole.Length) { $whole.Substring(0, $end) } }
      @{ name = $name; aliases = @(Get-Alias -Definition $name -ea 0 | ForEach-Object Name)
         meanings = @($starts | ForEach-Object { try { @{ start = $_; means = $command.ResolveParameter($_).Name } } catch {} }) }
    }`;
    const bound = Object.keys(CMDLETS).filter((name) => CMDLETS[name].parameters);
    for (const { name, aliases, meanings } of ask(createRepo(), script, bound)) {
      expect.soft(aliases.filter((alias) => cmdletNamed(alias, []) !== name)).toEqual([]);
      const wrong = meanings.filter(({ start, means }) => parameterNamed(name, `-${start}`)?.names[0] !== means);
      expect.soft([...new Set(wrong.map(({ start, means }) => `${name} -${start}: ${means}`))]).toEqual([]);
    }
  });
});
