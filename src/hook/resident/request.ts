// Reads what a client wrote: its id, then its folder, its command, the output of `export -p` and the payload.
import type { Environment } from '../../project/home.js';

export interface ClientRequest {
  pid: string;
  cwd: string;
  host: string;
  event: string | undefined;
  env: Environment;
  payload: Buffer;
}

const WORD_PART = String.raw`'[^']*'|\$'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\]`;
/** As dash, ash and bash print a variable. */
const EXPORT = new RegExp(String.raw`(?:export|declare -[a-z]+) (\w+)(?:=((?:${WORD_PART})*))?\n`, 'gys');
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', E: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Undefined when it cannot be read exactly. */
export function readRequest(bytes: Buffer): ClientRequest | undefined {
  let at = 0;
  const upTo = (end: string, encoding: BufferEncoding = 'utf8'): string => {
    const start = at;
    at = bytes.indexOf(end, start) + 1;
    return bytes.toString(encoding, start, at - 1);
  };
  const [pid, cwd, command] = [upTo('\n'), upTo('\0'), upTo('\0')];
  const env = readExports(upTo('\0', 'latin1'));
  const [, host, event] = / hook ([\w-]+)(?: (\w+))?$/.exec(command) ?? [];
  return env && host && at > 0 ? { pid, cwd, host, event, env, payload: bytes.subarray(at) } : undefined;
}

/** `text` has a character for each byte, since bash escapes a letter byte by byte. */
function readExports(text: string): Environment | undefined {
  const env: Record<string, string> = {};
  let length = 0;
  for (const [line, name = '', word] of text.matchAll(EXPORT)) {
    length += line.length;
    if (word !== undefined) env[name] = Buffer.from(unquote(word), 'latin1').toString();
  }
  return length === text.length ? env : undefined;
}

const PARTS = new RegExp(WORD_PART, 'gs');

function unquote(word: string): string {
  return word.replace(PARTS, (part) => {
    if (part[0] === "'") return part.slice(1, -1);
    if (part[0] === '"') return part.slice(1, -1).replace(/\\([$`"\\])/g, '$1');
    if (part.startsWith("$'"))
      return part.slice(2, -1).replace(/\\([0-7]{3}|.)/gs, (_, code: string) => unescaped(code));
    return part.slice(-1);
  });
}

function unescaped(code: string): string {
  return code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
}
