/** One question to an agent's command-line client, in an empty folder of its own. */
export interface ModelCall {
  folder: string;
  instructions: string;
  input: string;
  /** A JSON Schema in which every key is required and no other is allowed. */
  schema: object;
  /** Runs the client, and resolves to its standard output. It throws a `ScarsError` when the client fails. */
  run(args: readonly string[], stdin?: string): Promise<string>;
}

export interface ModelClient {
  /** Its name on PATH. */
  program: string;
  /** Asks with no tools, no hooks and no transcript. Undefined when the model gave no JSON. */
  ask(call: ModelCall): Promise<unknown>;
  /** Why a run failed, where the client says so on standard output. */
  complaintIn(stdout: string): string | undefined;
}
