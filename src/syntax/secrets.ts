import { oneLine, stripEscapes, truncate } from './text.js';

export const MASK = '[masked]';

/** Tokens that announce themselves by their shape. In JSON, one may stand right after the `n` of a `\n`. */
const TOKENS = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /(?<!\w(?<!\\[nrt]))(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|xox[abeprs]-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ss)_|dop_v1_)[\w-]{16,}/g,
  /(?<!\w(?<!\\[nrt]))sk-[\w-]{20,}/g,
  /(?<!\w(?<!\\[nrt]))(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<!\w(?<!\\[nrt]))(?:AIza|ya29\.|SG\.)[\w.-]{30,}/g,
  /(?<!\w(?<!\\[nrt]))eyJ[\w-]{8,4096}\.[\w-]{8,}\.[\w-]*/g,
];

const SECRET_NAME =
  '(?:api[_-]?key|access[_-]?key|private[_-]?key|secret(?:[_-]?key(?:_base)?)?|token|passw(?:or)?d|credentials?)';
const SECRET_VARIABLE = '(?:PASSWORD|PASSWD|_PASS|SECRET|TOKEN|_KEY|--password)';
/** In JSON, a quote has a backslash before it. */
const QUOTE = `\\\\?["']`;
/** With or without a type before it, as in `key: string =`. */
const ASSIGNED = '\\s{0,3}(?::=|=>|(?:: ?\\w{1,10} ?)?=|:)\\s{0,3}';

/** Values that are secret by where they stand. The first group is kept. */
const buildPlaces = (): RegExp[] => [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?:@[^\s/@"',]{1,100})?(?=@)/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /(\b(?:Bearer|Authorization: ?(?:Basic|token)) )[\w.~+/=-]{12,}/gi,
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  /(\b(?:mysql(?:dump|admin)?|mariadb) (?:[^\n;&|]{0,200}? )?-p["']?|\bsshpass -p ?["']?)(?![$[])[^\s"']+/g,
  /(\b(?:docker|podman) login (?:[^\n;&|]{0,200}? )?-p ["']?)(?![$[])[^\s"']+/g,
  new RegExp(`(${SECRET_VARIABLE}=${QUOTE})(?![$[\\s])(?:(?!${QUOTE}).){4,200}(?=${QUOTE})`, 'g'),
  new RegExp(`(${SECRET_NAME}(?:${QUOTE})?${ASSIGNED}${QUOTE})(?!\\$)(?:(?!${QUOTE})\\S){6,}`, 'gi'),
  // In an INI file or a sentence, only a digit tells a secret from a name or a word.
  new RegExp(`(${SECRET_NAME} = )(?=[a-z/+-]{0,200}\\d)[a-z\\d/+=-]{16,}(?!\\S)`, 'gi'),
  new RegExp(`(${SECRET_NAME} is:? \`?)(?=[^\\s(]{0,200}\\d)(?![$[])[^\\s\`()]{8,}`, 'gi'),
  new RegExp(
    `(${SECRET_NAME}(?:=|: )|--[\\w-]{0,30}${SECRET_NAME} )(?![$"'[-])(?=[^\\s"'(]{0,200}[\\d_=+/-])[^\\s"'&;()]{6,}(?![^\\s"'&;)])`,
    'gi',
  ),
  new RegExp(`(${SECRET_VARIABLE}=)(?![$[]|${QUOTE})[^\\s"'&;]{4,}`, 'g'),
];
let places: RegExp[] | undefined;

/** Each secret above holds one of these. Most texts do not, and spare the hook compiling the rest. */
const TOKEN_HINT = /[\w.-]{16}|-----BEGIN/;
const PLACE_HINTS = 'key secret token pass credential bearer authorization curl mysql mariadb login slack ://'.split(
  ' ',
);

export function maskSecrets(text: string): string {
  const masked = TOKEN_HINT.test(text) ? TOKENS.reduce((rest, token) => rest.replace(token, MASK), text) : text;
  const lower = masked.toLowerCase();
  if (!PLACE_HINTS.some((hint) => lower.includes(hint))) return masked;
  places ??= buildPlaces();
  return places.reduce((rest, place) => rest.replace(place, `$1${MASK}`), masked);
}

/** Text from a transcript, a command or a file, made safe to print or store. */
export function safeQuote(text: string, length: number): string {
  // Masking comes before the cut, so that half a secret is never left unrecognised.
  return truncate(maskSecrets(stripEscapes(text.slice(0, length + 8192))), length);
}

/** As `safeQuote`, for a name or a path that must stay on its line. */
export function safeLine(text: string, length = 60): string {
  return oneLine(safeQuote(text, length));
}
