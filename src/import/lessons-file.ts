// Cuts a lessons.md into lessons. People write one in two ways: a list item for each, or a heading for each.
import type { Confidence } from '../scar/types.js';
import { type Heading, type Item, readOutline, visibleLines } from '../syntax/outline.js';
import { oneLine } from '../syntax/text.js';

export interface WrittenLesson {
  line: number;
  text: string;
  confidence: Confidence;
  /** The heading that is its title. */
  title?: string;
  /** The heading that it shares with others. */
  topic?: string;
  /** The list items that it is made of. */
  items: Item[];
}

const CONFIDENCE_HEADINGS: [RegExp, Confidence][] = [
  [/\bhard[\s_-]*rules?\b/i, 'hard-rule'],
  [/\bproven\b/i, 'proven'],
  [/\bobservations?\b/i, 'observation'],
];
/** A heading of more words says something by itself. */
const MOST_TOPIC_WORDS = 2;
const MOST_CONFIDENCE_WORDS = 6;
/** One part of a lesson, as in "**Cause:** ...". */
const FIELD =
  /^[*_]*(?:problem|mistake|issue|error|context|symptom|(?:root )?cause|why|fix|solution|rule|lesson|date)[*_]*(?::|$)/i;
const LIST_MARK = /^\s*(?:[-*+>]|\d+[.)])\s+|^\s*#+\s*|^\s*(?:[-=*_] ?){3,}$/;

export function cutLessons(text: string): WrittenLesson[] {
  const { headings: all, items } = readOutline(text);
  const lines = visibleLines(text);
  const headings = all.filter((heading) => !FIELD.test(heading.text));
  const sections = headings.flatMap((heading, at): WrittenLesson | [] => {
    const next = headings[at + 1];
    const end = next?.line ?? lines.length + 1;
    const isOnlyTitle = at === 0 && headings.slice(1).every(({ depth }) => depth > heading.depth);
    if (confidenceOf(heading) || (next && next.depth > heading.depth) || (isOnlyTitle && heading.depth === 1))
      return [];
    const own = items.filter(({ line }) => heading.line < line && line < end);
    const body = lines.slice(heading.line, end - 1);
    const isListed = (line: number): boolean => own.some((item) => item.line <= line && line <= item.endLine);
    const hasProse = body.some((line, offset) => /[\p{L}\p{N}]/u.test(line) && !isListed(heading.line + offset + 1));
    const isTopic = wordsIn(heading) <= MOST_TOPIC_WORDS && !hasProse && !own.some((item) => FIELD.test(item.text));
    if (isTopic) return [];
    const title = heading.text.replaceAll('**', '');
    const confidence = confidenceUnder(ancestorsOf(heading, headings));
    return { line: heading.line, text: paragraphOf(body) || title, title, confidence, items: own };
  });
  const taken = new Set(sections.flatMap((section) => section.items));
  const listed = items
    .filter((item) => !taken.has(item))
    .map((item): WrittenLesson => {
      const topic = item.under.findLast((heading) => heading.depth > 1 && !confidenceOf(heading))?.text;
      return { line: item.line, text: item.text, topic, confidence: confidenceUnder(item.under), items: [item] };
    });
  return [...sections, ...listed].sort((a, b) => a.line - b.line);
}

function wordsIn({ text }: Heading): number {
  return text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
}

function confidenceOf(heading: Heading): Confidence | undefined {
  if (wordsIn(heading) > MOST_CONFIDENCE_WORDS) return undefined;
  return CONFIDENCE_HEADINGS.find(([words]) => words.test(heading.text))?.[1];
}

function confidenceUnder(headings: readonly Heading[]): Confidence {
  return headings.map(confidenceOf).findLast(Boolean) ?? 'observation';
}

/** Outermost first. */
function ancestorsOf(heading: Heading, headings: readonly Heading[]): Heading[] {
  const parent = headings.findLast(({ line, depth }) => line < heading.line && depth < heading.depth);
  return parent ? [...ancestorsOf(parent, headings), parent] : [];
}

/** The agent is told one paragraph, so list items and the headings of fields become its sentences. */
function paragraphOf(lines: readonly string[]): string {
  const parts = lines.join('\n').split(/\n\s*\n|\n(?=\s*(?:[-*+#]|\d+[.)]))|(?<=^#.*)\n/m);
  return parts
    .map((part) => oneLine(part.replace(LIST_MARK, '').replaceAll('**', '')))
    .filter(Boolean)
    .map((part) => (/[.!?:;。]$/.test(part) ? part : `${part}${FIELD.test(part) && !part.includes(':') ? ':' : '.'}`))
    .join(' ');
}
