import { oneLine, stripEscapes, truncate } from './text.js';

export const MASK = '[masked]';

/** Tokens that announce themselves by their shape. */
const TOKENS = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|xox[abeprs]-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ss)_|dop_v1_)[\w-]{16,}/g,
  /\bsk-[\w-]{20,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b(?:AIza|ya29\.|SG\.)[\w.-]{30,}/g,
  /\beyJ[\w-]{8,4096}\.[\w-]{8,}\.[\w-]*/g,
];

const SECRET_NAME =
  '(?:api[_-]?key|access[_-]?key|private[_-]?key|secret(?:[_-]?key)?|token|passw(?:or)?d|credentials?)';

/** Values that are secret by where they stand. The first group is kept. */
const PLACES = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /(\b(?:Bearer|Authorization: ?(?:Basic|token)) )[\w.~+/=-]{12,}/gi,
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g,
  new RegExp(`(${SECRET_NAME}["']?\\s{0,3}(?::=|[:=])\\s{0,3}["'])(?!\\$)[^"'\\s]{6,}`, 'gi'),
  new RegExp(
    `(${SECRET_NAME}(?:=|: )|--[\\w-]{0,30}${SECRET_NAME} )(?![$"'[-])(?=[^\\s"'(]{0,200}[\\d_=+/-])[^\\s"'&;()]{6,}(?![^\\s"'&;)])`,
    'gi',
  ),
  /((?:PASSWORD|PASSWD|SECRET|TOKEN|_KEY|--password)=)(?![$"'[])[^\s"'&;]{4,}/g,
];

/** Each secret above holds one of these. Most texts do not, and spare the hook compiling the rest. */
const TOKEN_HINT = /[\w.-]{16}|-----BEGIN/;
const PLACE_HINT = /key|secret|token|passw|credential|bearer|authorization|curl|slack|:\/\//i;

export function maskSecrets(text: string): string {
  const masked = TOKEN_HINT.test(text) ? TOKENS.reduce((rest, token) => rest.replace(token, MASK), text) : text;
  return PLACE_HINT.test(masked) ? PLACES.reduce((rest, place) => rest.replace(place, `$1${MASK}`), masked) : masked;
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
