import type { Problem } from '../errors.js';
import { parseDate } from '../syntax/dates.js';
import { splitFrontMatter } from '../syntax/front-matter.js';
import { basename } from '../syntax/paths.js';
import { fingerprint, lineAt, normalizeText } from '../syntax/text.js';
import { cutByComment, readYaml } from '../syntax/yaml.js';
import { compileCheck } from './compile.js';
import { KeyError, listOf } from './keys.js';
import { type Example, readPage } from './page.js';
import { withParts } from './parts.js';
import { type FrontMatter, frontMatterSchema } from './schema.js';
import type { Evidence, Origin, Scar } from './types.js';

export interface ParsedScar {
  /** Missing when the file is broken: a half-understood scar could block the wrong thing. */
  scar?: Scar;
  frontMatter?: FrontMatter;
  examples: Example[];
  problems: Problem[];
}

const VERSION_CHARS = 8;
const REGEX_KEYS = [
  'text',
  'code',
  'requires',
  'message',
  'must_match',
  'prompt',
  'reply',
  'asked',
  'args',
  'without_args',
  'input',
  'without',
  'unquoted',
];

export function idOf(file: string): string {
  return basename(file).replace(/\.md$/i, '');
}

/** Reads a scar file's text. It never throws. `file` is absolute, and its name is the scar's id. */
export function parseScar(written: string, file: string, origin: Origin = 'project'): ParsedScar {
  const text = normalizeText(written);
  const { yaml = '', offset, body, unclosed } = splitFrontMatter(text);
  const problem = (yamlLine: number, message: string): Problem => ({
    file,
    line: lineAt(text, offset) + yamlLine - 1,
    message,
  });
  const broken = (...problems: Problem[]): ParsedScar => ({ examples: [], problems });
  if (unclosed) return broken(problem(0, 'The front matter never ends. Add a line of three dashes after it.'));
  if (offset === 0 && /^match:/m.test(body.split(/^(?:```|~~~)/m, 1)[0] ?? '')) {
    return broken({
      file,
      line: 1,
      message: 'The front matter is not at the top. Begin the file with a line of three dashes.',
    });
  }
  const { value: spec, faults, lineOf, document } = readYaml(yaml, frontMatterSchema);
  if (!spec) return broken(...faults.map(({ line, message }) => problem(line, message)));
  const [cut] = cutByComment(document, REGEX_KEYS);
  if (cut)
    return broken(
      problem(
        lineOf(['match', cut]),
        `YAML reads the "#" in "${cut}" as a comment and drops the rest. Put the value in single quotes.`,
      ),
    );

  try {
    const problems: Problem[] = [];
    const whole = withParts(spec);
    const check = compileCheck(whole, file, (fault) => problems.push(problem(lineOf(['match']), fault)));
    const { title, message, examples } = readPage(body, lineAt(text, text.length - body.length));
    if (check.triggers.length === 0 && !title && !message)
      return broken({ file, line: 1, message: 'The scar is empty. Give it a heading and a message.' });
    const evidence = readEvidence(spec, (index, fault) => problems.push(problem(lineOf(['evidence', index]), fault)));
    const scar: Scar = {
      id: idOf(file),
      file,
      origin,
      version: versionOf(whole),
      title: title || idOf(file),
      message: message || title || idOf(file),
      level: spec.level ?? 'warn',
      severity: spec.severity ?? 'warning',
      confidence: spec.confidence ?? 'observation',
      category: spec.category,
      ...check,
      evidence,
      imported: spec.imported,
      disabledFrom: spec.disabled_from,
    };
    return { scar, frontMatter: spec, examples, problems };
  } catch (error) {
    if (error instanceof KeyError) return broken(problem(lineOf(error.path), error.message));
    return broken({ file, message: `The page cannot be read: ${String(error)}` });
  }
}

function versionOf({ paths, language, when, agent_only, match, if: wanted, unless, once }: FrontMatter): string {
  // Logs hold versions from before there was `once`, so a scar without it keeps the one that it had.
  const check = [paths, language, when, agent_only, match, wanted, unless, ...(once ? [once] : [])];
  return fingerprint(JSON.stringify(check)).slice(-VERSION_CHARS);
}

/** A date that cannot be read is reported and left out; it is no reason to stop enforcing. */
function readEvidence(spec: FrontMatter, report: (index: number, fault: string) => void): Evidence[] {
  return listOf(spec.evidence).map(({ date: written, source, ref, quote, lesson }, index) => {
    const date = written ? parseDate(String(written)) : undefined;
    if (written && !date) report(index, `The date "${written}" is ambiguous or not a date. Write it as YYYY-MM-DD.`);
    return { date, source, ref: ref?.toString(), quote: quote?.toString(), ...(lesson && { lesson }) };
  });
}
