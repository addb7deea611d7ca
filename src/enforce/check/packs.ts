import { parsedLanguages } from '../../engine/kinds.js';
import { distinctProblems, messageOf, type Problem } from '../../errors.js';
import type { Scar } from '../../scar/types.js';
import { requireGrammar } from '../../syntax/tree/parser.js';

/** A scar that needs a language pack loads without it, and then cannot judge. */
export function missingPacks(scars: readonly Scar[]): Problem[] {
  const problems = scars.flatMap((scar) =>
    parsedLanguages(scar).flatMap((language) => {
      try {
        requireGrammar(language);
        return [];
      } catch (error) {
        return { file: scar.file, message: messageOf(error) };
      }
    }),
  );
  return distinctProblems(problems);
}
