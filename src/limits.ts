const KB = 1024;
const MB = KB * KB;

/** Past one of these, the input is refused quickly and by name. docs/limits.md lists them for users. */
export const LIMITS = {
  payloadBytes: 32 * MB,
  fileBytes: 8 * MB,
  transcriptLineBytes: 64 * MB,
  /** A transcript that is one JSON document, which cannot be read in parts. */
  transcriptDocumentBytes: 128 * MB,
  /** A native parse cannot be interrupted, so its input is bounded instead. */
  parsedChars: 1 * MB,
  commandChars: 512 * KB,
  commandNesting: 32,
  /** Commands, words and expansions, once loops and functions are unfolded. */
  commandSteps: 100_000,
  /** Scripts, aliases and paths that are looked up for one command line. */
  commandLookUps: 100,
  scarBytes: 256 * KB,
  scars: 5000,
  /** In a folder that is searched for a pack's scars. */
  packSourceFiles: 100_000,
  regexMs: 300,
  scriptMs: 3000,
  /** One call of git in the hook, to which hosts give ten seconds. */
  gitMs: 4000,
} as const;

export function describeSize(size: number): string {
  return size >= MB ? `${Math.round(size / MB)} MB` : `${Math.round(size / KB)} KB`;
}
