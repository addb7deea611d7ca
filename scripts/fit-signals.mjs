// Fits the cue weights to labelled turns, and scores them leaving one repository out at a time.
// Usage: node scripts/fit-signals.mjs TURNS.jsonl [--write] [--only REGEX]
// A line holds text, previous_assistant, after_interrupt, source (its repository), friction and rule_request.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const SIGNALS = path.join(import.meta.dirname, '../src/notice/retro/signals');

/** What each cue is believed to be worth before any data. A cue that the data lacks keeps this, and none changes sign. */
const PRIORS = {
  rejection: 2,
  correction: 2,
  blame: 2.2,
  challenge: 1.5,
  why: 0.7,
  unwanted: 1.2,
  criticism: 1,
  expectation: 0.5,
  substitution: 0.5,
  objection: 0.8,
  contrast: 0.3,
  negation: 0.4,
  failure_report: 2,
  symptom: 1.2,
  persistence: 0.7,
  trouble: 0.4,
  observation: 0.4,
  remark: 0.5,
  finding: 1.5,
  frustration: 2.8,
  undo: 1.2,
  redo: 0.5,
  approval: -1,
  decline: -1.5,
  request: -0.6,
  inquiry: -0.6,
  hypothetical: -0.4,
  own_fault: -1.5,
  pasted_error: 2,
  pasted_output: 0.4,
  repeated_paste: 1.5,
  image: 0.7,
  shouting: 1,
  terse: -0.5,
  lengthy: -0.3,
  asks: -0.2,
  complains_first: 0.5,
  after_interrupt: 0.7,
  after_denial: 1.5,
  after_success_claim: 0.2,
  after_question: -0.4,
};
const PULL_TO_PRIOR = 6;
/** On the training turns. It is set high because the cues fit those better than they fit a stranger's. */
const LEAST_PRECISION = 0.78;
const STEPS = 400;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' }, only: { type: 'string', default: '' } },
});
if (positionals.length !== 1) {
  console.error('Usage: node scripts/fit-signals.mjs TURNS.jsonl [--write] [--only REGEX]');
  process.exit(2);
}

const { cuesIn } = await importSource('cues.ts');
const turns = fs
  .readFileSync(positionals[0], 'utf8')
  .trim()
  .split('\n')
  .map((line) => {
    const row = JSON.parse(line);
    const { cues, passage } = cuesIn({
      text: row.text,
      previousReply: row.previous_assistant,
      afterInterrupt: row.after_interrupt,
    });
    return { ...row, cues, dictates: passage.has('rule_request') };
  });

const sources = [...new Set(turns.map((turn) => turn.source))].filter((source) => new RegExp(values.only).test(source));
const scored = sources.flatMap((source) => {
  const model = fit(turns.filter((turn) => turn.source !== source));
  const own = turns.filter((turn) => turn.source === source);
  return own.map((turn) => ({ ...turn, flagged: chance(model, turn) >= model.threshold }));
});
const friction = (rows) =>
  measure(
    rows,
    (row) => row.flagged,
    (row) => row.friction,
  );
console.table({
  ...Object.fromEntries(sources.map((source) => [source, friction(scored.filter((row) => row.source === source))])),
  'friction, all': friction(scored),
  'rule requests, all': measure(
    scored,
    (row) => row.dictates,
    (row) => row.rule_request,
  ),
});
if (values.write) fs.writeFileSync(path.join(SIGNALS, 'weights.json'), `${JSON.stringify(fit(turns), null, 2)}\n`);

async function importSource(file) {
  const { outputFiles } = await build({
    entryPoints: [path.join(SIGNALS, file)],
    bundle: true,
    format: 'esm',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

function chance({ bias, weights }, { cues }) {
  return 1 / (1 + Math.exp(-cues.reduce((sum, cue) => sum + weights[cue], bias)));
}

/** Logistic regression by gradient descent, pulled towards the priors. */
function fit(rows) {
  const model = { bias: -2, weights: { ...PRIORS } };
  const rate = 4 / rows.length;
  for (let step = 0; step < STEPS; step++) {
    const slopes = new Map(Object.keys(PRIORS).map((cue) => [cue, PULL_TO_PRIOR * (model.weights[cue] - PRIORS[cue])]));
    let biasSlope = 0;
    for (const row of rows) {
      const error = chance(model, row) - Number(row.friction);
      biasSlope += error;
      for (const cue of row.cues) slopes.set(cue, slopes.get(cue) + error);
    }
    model.bias -= rate * biasSlope;
    for (const [cue, slope] of slopes) {
      const weight = model.weights[cue] - rate * slope;
      model.weights[cue] = weight * PRIORS[cue] > 0 ? weight : 0;
    }
  }
  const weights = Object.fromEntries(Object.entries(model.weights).map(([cue, weight]) => [cue, round(weight)]));
  return { threshold: bestThreshold(model, rows), bias: round(model.bias), weights };
}

function bestThreshold(model, rows) {
  const scored = rows.map((row) => ({ score: chance(model, row), friction: row.friction }));
  const tried = Array.from({ length: 50 }, (_, at) => round(0.25 + at / 100)).map((threshold) => ({
    threshold,
    ...measure(
      scored,
      (row) => row.score >= threshold,
      (row) => row.friction,
    ),
  }));
  const precise = tried.filter(({ precision }) => precision >= LEAST_PRECISION);
  return precise.sort((a, b) => b.f1 - a.f1)[0]?.threshold ?? 0.5;
}

function measure(rows, isFlagged, isReal) {
  const [flagged, real] = [rows.filter(isFlagged).length, rows.filter(isReal).length];
  const right = rows.filter((row) => isFlagged(row) && isReal(row)).length;
  const share = (part, whole) => (whole ? round(part / whole) : 0);
  const f1 = share(2 * right, flagged + real);
  return { turns: rows.length, real, flagged, precision: share(right, flagged), recall: share(right, real), f1 };
}

function round(value) {
  return Math.round(value * 100) / 100;
}
