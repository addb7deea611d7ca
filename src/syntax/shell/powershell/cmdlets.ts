// The cmdlets that scars knows: their aliases, and how their parameters are bound.
import { knownWord, sliceWord, type Word } from '../script.js';
import { ITEM_SEPARATOR } from './values.js';

interface Cmdlet {
  aliases?: string;
  /** `Name=` takes a value, and `Name#` takes one by position too, in this order. `|` gives other names. */
  parameters?: string;
}

const PATHS = 'LiteralPath|PSPath|LP= Filter= Include= Exclude= Credential= Force';
const CONTENT = `Path# Value# ${PATHS} PassThru NoNewline Encoding= AsByteStream Stream=`;
const COMMON =
  'Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa= ProgressAction|proga= ErrorVariable|ev= ' +
  'WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv= WhatIf|wi Confirm|cf';

export const CMDLETS: Readonly<Record<string, Cmdlet>> = {
  'Get-Content': {
    aliases: 'gc cat type',
    parameters: `Path# ${PATHS} ReadCount= TotalCount|First|Head= Tail|Last= Delimiter= Wait Raw Encoding= AsByteStream Stream=`,
  },
  'Import-Csv': {
    aliases: 'ipcsv',
    parameters: 'Path# Delimiter# LiteralPath|PSPath|LP= UseCulture Header= Encoding=',
  },
  'Select-String': {
    aliases: 'sls',
    parameters:
      'Pattern# Path# LiteralPath|PSPath|LP= InputObject= Culture= Raw SimpleMatch CaseSensitive Quiet List NoEmphasis Include= ' +
      'Exclude= NotMatch AllMatches Encoding= Context=',
  },
  'Set-Content': { parameters: CONTENT },
  'Add-Content': { aliases: 'ac', parameters: CONTENT },
  'Clear-Content': { aliases: 'clc', parameters: `Path# ${PATHS} Stream=` },
  'Out-File': {
    parameters:
      'FilePath|Path# Encoding# LiteralPath|PSPath|LP= Append Force NoClobber|NoOverwrite Width= NoNewline InputObject=',
  },
  'Tee-Object': {
    aliases: 'tee',
    parameters: 'FilePath|Path# LiteralPath|PSPath|LP= Append Encoding= Variable= InputObject=',
  },
  'New-Item': { aliases: 'ni', parameters: `Path# Name= ItemType|Type= Value|Target= Force Credential=` },
  'Remove-Item': { aliases: 'ri rm rmdir rd del erase', parameters: `Path# ${PATHS} Recurse Stream=` },
  'Copy-Item': {
    aliases: 'cpi cp copy',
    parameters: `Path# Destination# ${PATHS} Recurse Container PassThru FromSession= ToSession=`,
  },
  'Move-Item': { aliases: 'mi mv move', parameters: `Path# Destination# ${PATHS} PassThru` },
  'Rename-Item': { aliases: 'rni ren', parameters: `Path# NewName# LiteralPath|PSPath|LP= Force PassThru Credential=` },
  'Get-Item': { aliases: 'gi', parameters: `Path# ${PATHS} Stream=` },
  'Get-ChildItem': {
    aliases: 'gci ls dir',
    parameters:
      'Path# Filter# LiteralPath|PSPath|LP= Include= Exclude= Recurse|s|r Depth= Force Name Attributes= FollowSymlink ' +
      'Directory|ad File|af Hidden|ah|h ReadOnly|ar System|as',
  },
  'Set-Location': { aliases: 'sl cd chdir', parameters: 'Path# LiteralPath|PSPath|LP= PassThru StackName=' },
  'Push-Location': { aliases: 'pushd', parameters: 'Path# LiteralPath|PSPath|LP= PassThru StackName=' },
  'Pop-Location': { aliases: 'popd', parameters: 'PassThru StackName=' },
  'Get-Location': { aliases: 'gl pwd', parameters: 'PSProvider= PSDrive= Stack StackName=' },
  'Resolve-Path': {
    aliases: 'rvpa',
    parameters: 'Path# LiteralPath|PSPath|LP= Relative RelativeBasePath= Force Credential=',
  },
  'Set-Item': { aliases: 'si', parameters: `Path# Value# ${PATHS} PassThru` },
  'Set-Alias': { aliases: 'sal', parameters: 'Name# Value# Description= Option= PassThru Scope= Force' },
  'Get-Command': {
    aliases: 'gcm',
    parameters:
      'Name# Verb= Noun= Module|PSSnapin= ExcludeModule= FullyQualifiedModule= CommandType|Type= TotalCount= Syntax ShowCommandInfo ' +
      'ArgumentList|Args= All ListImported ParameterName= ParameterType= UseFuzzyMatching FuzzyMinimumDistance= UseAbbreviationExpansion',
  },
  'Join-Path': { parameters: 'Path|PSPath# ChildPath# AdditionalChildPath# Resolve Credential=' },
  'Write-Output': { aliases: 'echo write', parameters: 'InputObject# NoEnumerate' },
  'Invoke-Expression': { aliases: 'iex', parameters: 'Command#' },
  'Start-Process': {
    aliases: 'saps start',
    parameters:
      'FilePath|PSPath|Path# ArgumentList|Args# Credential|RunAs= WorkingDirectory= LoadUserProfile|Lup NoNewWindow|nnw PassThru ' +
      'RedirectStandardError|RSE= RedirectStandardInput|RSI= RedirectStandardOutput|RSO= Verb= WindowStyle= Wait ' +
      'UseNewEnvironment Environment=',
  },
  'Stop-Process': { aliases: 'spps kill', parameters: `Id# Name|ProcessName= InputObject= PassThru Force` },
  'Start-Sleep': { aliases: 'sleep', parameters: 'Seconds# Milliseconds|ms= Duration|ts=' },
  'ForEach-Object': { aliases: '% foreach' },
  'Where-Object': { aliases: '? where' },
  'Select-Object': { aliases: 'select' },
  'Invoke-Command': { aliases: 'icm' },
  'Invoke-WebRequest': { aliases: 'iwr' },
  'Invoke-RestMethod': { aliases: 'irm' },
  'Measure-Command': {},
  'Start-Job': { aliases: 'sajb' },
  'Start-ThreadJob': {},
  'Test-Path': {},
};

/** Aliases only on Windows. Elsewhere they are the system's programs, which is plain from options that no cmdlet has. */
const ALSO_PROGRAMS = /^(?:cat|rm|rmdir|cp|mv|ls|tee|kill|sleep|echo)$/;

const NAMES = new Map(
  Object.entries(CMDLETS).flatMap(([name, { aliases }]) =>
    [name.toLowerCase(), ...(aliases?.split(' ') ?? [])].map((each) => [each, name]),
  ),
);

interface Parameter {
  names: string[];
  takesValue: boolean;
  isPositional: boolean;
}

function parametersIn(written = ''): Parameter[] {
  return written.split(' ').map((each) => ({
    names: each.replace(/[=#]$/, '').split('|'),
    takesValue: /[=#]$/.test(each),
    isPositional: each.endsWith('#'),
  }));
}

const PARAMETERS = Object.fromEntries(
  Object.entries(CMDLETS).map(([name, { parameters }]) => [name, parametersIn(parameters)]),
);
const COMMON_PARAMETERS = parametersIn(COMMON);

/** Any start of a name will do that only one parameter has. The cmdlet's own come before the common ones. */
export function parameterNamed(cmdlet: string, written: string): Parameter | undefined {
  const wanted = written.slice(1).toLowerCase();
  const [own, common] = [PARAMETERS[cmdlet] ?? [], COMMON_PARAMETERS];
  const exact = [...own, ...common].find(({ names }) => names.some((name) => name.toLowerCase() === wanted));
  const fitting = [own, common]
    .map((all) => all.filter(({ names }) => names.some((name) => name.toLowerCase().startsWith(wanted))))
    .find((all) => all.length > 0);
  return exact ?? (fitting?.length === 1 ? fitting[0] : undefined);
}

/** The cmdlet that a command's name stands for. `parameters` are its arguments that begin with a dash. */
export function cmdletNamed(written: string, parameters: readonly string[]): string | undefined {
  const name = written.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '');
  const cmdlet = NAMES.get(name);
  const isProgram = cmdlet && ALSO_PROGRAMS.test(name) && parameters.some((each) => !parameterNamed(cmdlet, each));
  return isProgram ? undefined : cmdlet;
}

/** The values of each parameter, by its first name. A switch that is on has an empty list. */
export type Bound = Partial<Record<string, Word[]>>;

/** Undefined when PowerShell would refuse the call. */
export function bind(cmdlet: string, words: readonly Word[]): Bound | undefined {
  const bound: Bound = {};
  const unnamed: Word[][] = [];
  let at = 0;
  const valuesFrom = (first = knownWord('')): Word[] => {
    const values = [first];
    for (; words[at]?.value === ITEM_SEPARATOR; at += 2) values.push(words[at + 1] ?? knownWord(''));
    return values;
  };
  while (at < words.length) {
    const word = words[at++] as Word;
    const [whole, name] = /^(-[a-z]\w*)(?::|$)/i.exec(word.value) ?? [];
    const parameter = name ? parameterNamed(cmdlet, name) : undefined;
    if (name && !parameter) return undefined;
    const attached = whole?.endsWith(':') && whole !== word.value ? sliceWord(word, whole.length) : undefined;
    if (!parameter) unnamed.push(valuesFrom(word));
    else if (parameter.takesValue) bound[parameter.names[0] as string] = valuesFrom(attached ?? words[at++]);
    else if (attached?.value !== 'False') bound[parameter.names[0] as string] = [];
  }
  const isGiven = (name = ''): boolean => name in bound || (/^(?:File)?Path$/.test(name) && 'LiteralPath' in bound);
  const open = (PARAMETERS[cmdlet] ?? []).filter(({ names, isPositional }) => isPositional && !isGiven(names[0]));
  for (const [index, values] of unnamed.entries()) {
    // Left over, they go to the last. Most cmdlets refuse them, but under the same name a program would take them.
    const name = (open[index] ?? open.at(-1))?.names[0];
    if (name) bound[name] ??= [];
    for (const value of values) bound[name ?? '']?.push(value);
  }
  return bound;
}
