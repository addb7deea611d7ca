// The statements that a database client takes from its standard input or from a file.
import { callOf, hasOption, optionValues } from './options.js';
import type { Invocation, Word } from './script.js';

const CLIENTS =
  'psql pgcli mysql mariadb mycli sqlite3 duckdb redis-cli valkey-cli mongosh mongo sqlcmd cqlsh clickhouse-client'.split(
    ' ',
  );
/** A statement ends with its line. */
const BY_LINE = /^(?:redis-cli|valkey-cli|mongosh|mongo)$/;
/** Quoted text, a function's body, a comment, a command to the client itself, or the end of a statement. */
const SQL_PARTS = /'[^']*'?|"[^"]*"?|\$(\w{0,32})\$.*?(?:\$\1\$|$)|--[^\n]*|\/\*.*?(?:\*\/|$)|(?<=^|\n)[\\.][^\n]*|;/gs;

/** `textOf` gives the text of a file, or of the standard input for undefined, when the agent has spelt it out. */
export function statementsOf(
  invocation: Invocation,
  textOf: (file: Word | undefined) => string | undefined,
): string[] | undefined {
  const { program } = invocation;
  if (!CLIENTS.includes(program)) return undefined;
  const call = callOf(invocation);
  const files = program === 'psql' ? optionValues(call, 'file') : [];
  const hasStatement =
    hasOption(call, 'command', 'execute', 'eval') ||
    (/^(?:sqlite3|duckdb)$/.test(program) && call.operands.length > 1 && call.options.length === 0);
  const sources = files.length > 0 || hasStatement ? files : [undefined];
  const texts = sources.flatMap((file) => textOf(file?.value === '-' ? undefined : file) ?? []);
  const statements = texts.flatMap((text) => (BY_LINE.test(program) ? text.split('\n') : splitSql(text)));
  return statements.map((statement) => statement.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

function splitSql(text: string): string[] {
  const marked = text.replace(SQL_PARTS, (part) => {
    if (part === ';') return '\0';
    if (/^[\\.]/.test(part)) return `\0${part}\0`;
    // What is quoted is data, and its semicolons must not pass for the end of a statement.
    return /^[-/]/.test(part) ? ' ' : part.replaceAll(';', ' ');
  });
  return marked.split('\0');
}
