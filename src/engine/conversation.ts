/** What conditions need to remember of an event. Small, and plain JSON. */
export type Step =
  | { kind: 'prompt'; text: string }
  | { kind: 'reply'; text: string }
  | { kind: 'edit'; path: string }
  | { kind: 'subagent' };
