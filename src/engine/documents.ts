import type { Content } from '../scar/types.js';
import { Document, type Match } from '../syntax/document.js';
import type { ChangeEvent } from './events.js';

type Sides = { before?: Document; after?: Document };

/** Only the latest change is kept: trees live outside the JavaScript heap, and a caller may hold many events. */
let latest: { event: ChangeEvent; sides: Sides } | undefined;

/** One side of a change, shared by all the scars that judge it. A missing file is an empty one. */
export function documentOf(event: ChangeEvent, side: keyof Sides): Document {
  if (latest?.event !== event) latest = { event, sides: {} };
  latest.sides[side] ??= new Document(event.path, event[side] ?? '');
  return latest.sides[side];
}

/** `languages` are those of the scar or condition that asks. */
export function findContent(document: Document, content: Content, languages: readonly string[]): Match[] {
  if (content.kind === 'text') return document.findText(content, languages.length > 0);
  return document
    .readAs(content.query.languages && document.isIn(content.query.languages) ? content.query.languages : languages)
    .findCode(content.query);
}
