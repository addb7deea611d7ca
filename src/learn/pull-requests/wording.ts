// Tells a request from thanks, a question or a chore.
import { termsOf } from '../../notice/retro/signals/terms.js';

const ASKS =
  /\b(?:should(?:n['’]t)?|must|ha(?:s|ve) to|ought to|forgot|needs?|please|avoid|prefer|instead|rather|never|always|don['’]t|do not|missing|make sure|let['’]s|consider|(?:can|could|would) (?:you|we)|why not)\b|(?:^|[.:;,] )(?:use|add|keep|move|remove|check|handle|wrap|put)\b/i;
const APPROVES =
  /^\W*(?:lgtm|sgtm|ship it|\+1|looks? (?:good|great|fine)|(?:very )?(?:nice|good|great|neat)\b|thank|love\b|awesome|perfect|agreed|makes sense|fair\b|ok(?:ay)?\b|ah\b|oh\b|i see|got it|til\b|done\b|fixed\b)/i;
/** It is about this pull request or this spot, and will not come up again. */
const PASSING =
  /\b(?:typos?|rebase[sd]?|merge conflicts?|resolve (?:the )?conflicts|squash|ptal|take (?:a|another) look|(?:my|inline|few|some|couple of|minor|small) (?:\w+ )?(?:comments|nits|suggestions)|never ?mind|ditto|(?:same|see) (?:as )?(?:above|below|here))\b|^\/\w+/i;
const OBJECTS =
  /\b(?:intentional(?:ly)?|on purpose|by design|deliberate(?:ly)?|won['’]?t (?:fix|change)|disagree|(?:rather|prefer to) (?:not|keep)|(?:keep|leave|leaving|keeping) (?:it|this) as|not (?:needed|necessary|an issue))\b/i;
const FEWEST_TERMS = 2;
const LONGEST_ASIDE = 100;

/** Whether the words teach something. `isPointed`: they sit on the code, or in a review that requests changes. */
export function isActionable(prose: string, isPointed: boolean): boolean {
  if (termsOf(prose).length < FEWEST_TERMS || (PASSING.test(prose) && prose.length <= LONGEST_ASIDE)) return false;
  if (ASKS.test(prose)) return true;
  const statements = prose.split(/(?<=[.!?？]) /).filter((sentence) => !/[?？]$/.test(sentence));
  return isPointed && statements.length > 0 && (!APPROVES.test(prose) || /\bbut\b/i.test(prose));
}

/** Whether the author's reply turns the request down. */
export function isObjection(prose: string): boolean {
  return OBJECTS.test(prose);
}
