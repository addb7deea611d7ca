// The user's answers to an agent's question tool. The tools are near copies of one another, so one reader serves all.
import type { Action } from '../engine/actions.js';
import type { Answer } from '../engine/events.js';
import type { HostAdapter } from './adapter.js';
import { type Fields, fieldsOf, plainText, textAt, unpacked } from './payload.js';

/** The call's actions, with the answers that `output` holds. The input is the agent's own writing, and answers nothing. */
export function withAnswers(adapter: HostAdapter | undefined, actions: Action[], output: string): Action[] {
  return actions.map((action) =>
    action.kind === 'tool' && adapter?.questionTools?.includes(action.name)
      ? { ...action, answers: answersIn(unpacked(action.input), output) }
      : action,
  );
}

function answersIn(input: unknown, output: string): Answer[] {
  const { questions = [input] } = fieldsOf(input);
  if (!Array.isArray(questions)) return [];
  return questions.map(fieldsOf).flatMap((fields, index) => {
    const question = textAt(fields, 'question', 'prompt', 'message') ?? '';
    const answer =
      answerInJson(output, [question, textAt(fields, 'id'), textAt(fields, 'header'), String(index)]) ||
      answerInProse(output, question) ||
      answerInList(output, textAt(fields, 'header'));
    if (!question || !answer) return [];
    const meaning = textAt(
      optionsOf(fields).find(({ label }) => label === answer),
      'description',
    );
    return { question, answer, ...(meaning && { meaning }) };
  });
}

/** `{ answers }`, by the question's text, id, header or place. An answer is a text, a list, or an object that holds one. */
function answerInJson(output: string, keys: readonly (string | undefined)[]): string {
  const answers = fieldsOf(fieldsOf(unpacked(output)).answers);
  const given = keys.map((key) => (key && Object.hasOwn(answers, key) ? answers[key] : undefined)).find(Boolean);
  const { answers: inner, selected, freeText } = fieldsOf(given);
  return plainText(inner ?? selected ?? given) || plainText(freeText);
}

/** `"QUESTION"="ANSWER"`, or `User selected: ANSWER` from a tool that asks one question. */
function answerInProse(output: string, question: string): string | undefined {
  const [, rest] = output.split(`"${question}"="`);
  return rest ? /^(.*?)"(?:[,.]|\s[a-z]|$)/s.exec(rest)?.[1] : /^User (?:selected|responded): (.*)/s.exec(output)?.[1];
}

/** A line of `**HEADER**: ANSWER`. */
function answerInList(output: string, header: string | undefined): string | undefined {
  return header && output.split(`\n**${header}**: `)[1]?.split('\n')[0];
}

function optionsOf({ options }: Fields): Fields[] {
  return Array.isArray(options) ? options.map(fieldsOf) : [];
}
