import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { createSignals } from '../../../src/notice/retro/signals/index.js';

const signals = createSignals();
const read = (text, more = {}) => signals.readTurn({ text, ...more });

describe('corrections', () => {
  it.each([
    ['That is the wrong file.', 'Which file is it in?'],
    ['you forgot the migration', 'if you forgot the migration, add one'],
    ['why did you rename the table?', 'can you explain why tables have two names?'],
    ['login is still broken', 'check that login still works'],
    ['nope, put it in the header', 'No thanks'],
    ["the button doesn't work", "add a toast if the button doesn't work"],
    ['TypeError: x is undefined\n    at run (src/a.ts:3:9)', 'Rename parseError to toFailure'],
    ['This is too verbose, shorter', 'shorter'],
    ['I meant the other one, redo it', 'redo it'],
    ['Я же просил не трогать конфиг', 'Добавь тест для конфига'],
    ['всё ещё не работает', 'нет, спасибо'],
    ['还是不行，页面是空白的', '帮我添加一个页面'],
    ['你忘了更新文件', '你覺得要更新文件嗎'],
    ['まだ動かないです', 'テストを追加してください'],
    ['勝手に消さないで', 'いいえ、大丈夫です'],
    ['Sigue sin funcionar, da el mismo error', 'Agrega una prueba para el error'],
    ['Você esqueceu de rodar a migração', 'No arquivo de rotas, adicione uma página'],
    ['ainda nao funciona', 'Não, obrigado'],
    ['Ça ne marche toujours pas', 'Ajoute un test pour le formulaire'],
    ['ce n’est pas ce que je voulais', 'Non merci'],
    ['Das funktioniert immer noch nicht', 'Erstelle einen Test für das Formular'],
    ['Du hast die Migration vergessen', 'Nein danke'],
  ])('%s', (complaint, ordinary) => {
    expect(read(complaint).correction).toBeDefined();
    expect(read(ordinary).correction).toBeUndefined();
  });

  it('orders the reasons, strongest first', () => {
    const turn = read('No, wtf, it still crashes', { previousReply: 'Fixed. It works now.', afterInterrupt: true });
    expect(turn.correction.reasons).toEqual([
      'after_success_claim',
      'frustration',
      'post_interrupt',
      'failure_report',
      'correction',
    ]);
    expect(read('it still crashes', { previousReply: 'I looked.' }).correction.reasons).toEqual(['failure_report']);
  });

  it('takes a bug report that opens a conversation as the task', () => {
    expect(read('The upload is broken', { isFirst: true }).correction).toBeUndefined();
    expect(read('You broke the upload yesterday', { isFirst: true }).correction).toBeDefined();
  });

  it('counts a mild remark made while refusing a call', () => {
    expect(read('use the staging bucket instead').correction).toBeUndefined();
    expect(read('use the staging bucket instead', { afterDenial: true }).correction).toBeDefined();
  });

  it('does not take quoted words for the user’s own', () => {
    expect(read('Set the label to "that is wrong"\n```\nyou forgot it\n```').correction).toBeUndefined();
  });

  it('reads words typed after a long paste', () => {
    expect(read(`${'│ row │\n'.repeat(5000)}you broke the table`).correction).toBeDefined();
  });
});

it.each([
  ['From now on, ask before deleting', 'Will it cache going forward?'],
  ['No, never tag without asking', 'Never seen that before'],
  ['Never push to main', 'never mind, push it'],
  ['please add that to your memory', 'put the results in memory before sorting'],
  ['Always run the formatter', 'It always runs twice'],
  ['Запомни: только pnpm', 'Он всегда падает'],
  ['以後都用 pnpm', '以後再說'],
  ['今後はpnpmを使うようにして', '今後の予定は？'],
  ['Nunca uses npm', 'Nunca termina'],
  ['Sempre use pnpm', 'Ele sempre demora'],
  ['Désormais utilise pnpm', "C'est toujours lent"],
  ['Verwende immer pnpm', 'Es ist immer langsam'],
])('finds the standing rule in: %s', (rule, other) => {
  expect([read(rule).ruleRequest, read(other).ruleRequest]).toEqual([true, false]);
});

it('tells nudges and go-aheads from instructions', () => {
  const kindOf = (text) => ['nudge', 'goAhead'].filter((kind) => read(text)[kind]).join();
  for (const text of ['continue', 'Are you stuck?', 'продолжай', '继续', '続けて', 'mach weiter']) {
    expect(kindOf(text), text).toBe('nudge');
  }
  for (const text of [
    'commit this',
    'Yes, commit and push.',
    'ok go ahead',
    'Great, open a PR',
    '好，提交吧',
    'oui, vas-y',
  ]) {
    expect(kindOf(text), text).toBe('goAhead');
  }
  for (const text of ['continue with the parser', 'yes, but use pnpm', 'commit with a sign-off', '']) {
    expect(kindOf(text), text).toBe('');
  }
});

it('quotes the admitting sentence', () => {
  expect(signals.admissionIn('I checked. I overlooked the cache. Fixing it.')).toBe('I overlooked the cache.');
  expect(signals.admissionIn('抱歉，我漏了测试。现在补上。')).toBe('抱歉，我漏了测试。');
  expect(signals.admissionIn('The right column is correct.')).toBeUndefined();
});

it('lists content words', () => {
  expect(signals.termsOf("No, don't edit pnpm-lock.yaml, use pnpm. PNPM!")).toEqual(['edit', 'pnpm-lock.yaml', 'pnpm']);
  expect(signals.termsOf('请更新文档')).toEqual(['更新', '新文', '文档']);
  expect(signals.termsOf('テストを追加して')).toEqual(['テスト', '追加']);
});

it('reads any text', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('you ', 'not ', '```', '\n', 'не ', '不是', ' '),
  );
  const texts = fc.tuple(fc.array(piece), fc.nat(400)).map(([pieces, times]) => pieces.join('').repeat(times));
  const property = fc.property(texts, (text) => {
    expect(read(text, { previousReply: text }).correction?.score ?? 0).toBeLessThanOrEqual(1);
    expect(text).toContain(signals.admissionIn(text) ?? '');
    expect(signals.termsOf(text)).not.toContain('');
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

describe('a pattern pack', () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scars-pack-'));
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  const load = (content) => {
    const patternsFile = path.join(folder, 'pack.json');
    fs.writeFileSync(patternsFile, typeof content === 'string' ? content : JSON.stringify(content));
    return createSignals({ patternsFile });
  };

  it('adds a language, with word boundaries and accents as its speakers write them', () => {
    const added = load({
      _comment: 'Czech, Greek',
      failure_report: ['\\bnefunguje to správně', '\\bχάλασε\\b'],
      weak: ['hm'],
    });
    const flagged = (text) => [signals, added].map((each) => Boolean(each.readTurn({ text }).correction));
    expect(flagged('Nefunguje to spravne')).toEqual([false, true]);
    expect(flagged('Πάλι χάλασε')).toEqual([false, true]);
    expect(flagged('ξαναχάλασε')).toEqual([false, false]);
    expect(flagged('ohm')).toEqual([false, false]);
  });

  it('reads a file with a byte order mark', () => {
    expect(load('\ufeff{"nudge": ["^ga door$"]}\r\n').readTurn({ text: 'Ga door' }).nudge).toBe(true);
  });

  it.each([
    ['{', /not valid JSON/],
    [[], /not a JSON object/],
    [{ corection: [] }, /"corection" is not a cue family/],
    [{ redo: 'x' }, /not a list of strings/],
    [{ redo: ['ok', '('] }, /redo\[1\].*not a valid regex/],
    [{ redo: ['x*'] }, /matches empty text/],
    [{ redo: ['\bx'] }, /backspace/],
  ])('refuses %j', (content, message) => {
    expect(() => load(content)).toThrow(message);
  });

  it('names a missing file', () => {
    expect(() => createSignals({ patternsFile: path.join(folder, 'none.json') })).toThrow(/none\.json does not exist/);
  });
});
