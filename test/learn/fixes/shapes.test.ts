import { describe, expect, test } from 'vitest';
import { createRepo } from '../../support/repo.js';
import { CASES, DECLARATIONS } from './cases.js';
import { flagged, learnFrom } from './learned.js';

const script = (code) => `export async function run() {\n  ${code}\n}\n`;
const FILES = {
  py: (code) => `async def run():\n    ${code}\n`,
  js: script,
  ts: script,
  go: (code) => `package app\n\nfunc run() error {\n\t${code}\n\treturn nil\n}\n`,
  java: (code) => `class App {\n  void run() {\n    ${code}\n  }\n}\n`,
  rs: (code) => `async fn run() {\n    ${code}\n}\n`,
};

async function expectLesson(toFile, extension, before, after, later, innocent) {
  const repo = createRepo({ [`app/first.${extension}`]: toFile(before) });
  repo.commit('Fix it', { [`app/first.${extension}`]: toFile(after) });
  const { proposals, declined } = await learnFrom(repo);
  expect(proposals, JSON.stringify(declined)).toHaveLength(1);
  const named = (name, codes) =>
    Object.fromEntries(codes.map((code, n) => [`lib/${name}${n}.${extension}`, toFile(code)]));
  const mistakes = named('later', later);
  const found = await flagged(repo, { ...mistakes, ...named('fine', [...innocent, after]) });
  expect(found, proposals[0].markdown).toEqual(Object.keys(mistakes));
}

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases)('%s: %s', (extension, ...codes) => expectLesson(FILES[extension], extension, ...codes));
});

describe('a declared type', () => {
  test.each(DECLARATIONS)('%s', (extension, ...codes) => expectLesson((code) => `${code}\n`, extension, ...codes));
});
