import { expect, test } from 'vitest';
import { decodeText, encodeLike } from '../../src/syntax/encoding.js';

const TEXT = 'Größe 価格 🙂\r\n';
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': utf16,
  'UTF-16, big-endian': (text) => utf16(text).swap16(),
};

test.each(Object.entries(SAVED_AS))('%s is read, and written again as it was', (_, save) => {
  expect(decodeText(save(TEXT))).toBe(TEXT);
  expect(encodeLike(save(TEXT), 'Neu\n')).toEqual(save('Neu\n'));
});

test('binary data is no text, and a file in an older encoding still is', () => {
  expect(decodeText(Buffer.from([0x89, 0x50, 0, 1]))).toBeUndefined();
  expect(decodeText(Buffer.from('caf\xe9 debugger', 'latin1'))).toBe('caf\uFFFD debugger');
});
