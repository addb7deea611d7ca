// The dashboard in Chromium: the one on PATH, or SCARS_TEST_CHROMIUM. SCARS_TEST_SCREENSHOTS names a folder for pictures.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dashboard, demo } from '../../src/index.js';
import { findProgram } from '../../src/project/programs.js';
import { withHostileLog, withManyScars } from '../support/busy-project.js';
import { createRepo } from '../support/repo.js';

const { SCARS_TEST_CHROMIUM, SCARS_TEST_SCREENSHOTS } = process.env;
const LEAST_CONTRAST = 4.5;
const files = {};
let browser: Browser;

beforeAll(async () => {
  const executablePath =
    SCARS_TEST_CHROMIUM ??
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name, process.env)).find(Boolean);
  if (!executablePath) throw new Error('Install Chromium, or set SCARS_TEST_CHROMIUM to its path.');
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  files.demo = (await demo({ keep: true })).kept.dashboard;
  const repos = { empty: createRepo(), hostile: await withHostileLog(), many: await withManyScars(200) };
  for (const [name, repo] of Object.entries(repos)) files[name] = (await dashboard(repo.options)).file;
});

afterAll(() => browser?.close());

/** `events` has whatever the page did besides showing itself. */
async function open(name, { width = 1200, colorScheme = 'light' } = {}) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
  const url = pathToFileURL(files[name]).href;
  const events = [];
  page.on('request', (request) => request.url() === url || events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  await page.goto(url);
  return { page, events };
}

/** Runs in the page: the texts whose contrast with what is behind them is below `least`, by WCAG's formula. */
function faintTexts(least) {
  const luminance = (colour) => {
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => linear(value / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const behind = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : backgroundColor;
  };
  const isFaint = (element) => {
    const { color, fill } = getComputedStyle(element);
    const pair = [element instanceof SVGElement ? fill : color, behind(element)].map(luminance);
    return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05) < least;
  };
  return [...document.querySelectorAll('main *:not(title)')]
    .filter(({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim()))
    .filter(isFaint)
    .map(({ textContent }) => textContent);
}

/** Runs in the page: the labels of a chart that run into one another. */
function collidingLabels() {
  const labels = [...document.querySelectorAll('svg text')].map((label) => [label, label.getBoundingClientRect()]);
  const collide = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return labels
    .filter(([label, box]) => labels.some(([other, otherBox]) => other !== label && collide(box, otherBox)))
    .map(([label]) => label.textContent);
}

describe.each(['demo', 'empty', 'hostile', 'many'])('the %s page', (name) => {
  test.each([
    [1200, 'light'],
    [1200, 'dark'],
    [375, 'light'],
  ])('fits %i px, can be read in %s, and loads nothing', async (width, colorScheme) => {
    const { page, events } = await open(name, { width, colorScheme });
    if (SCARS_TEST_SCREENSHOTS) {
      const file = path.join(SCARS_TEST_SCREENSHOTS, `${name}-${width}-${colorScheme}.png`);
      await page.screenshot({ path: file, fullPage: true });
    }
    await page.$$eval('details', (all) => all.map((details) => details.toggleAttribute('open', true)));
    expect({
      width: await page.evaluate(() => document.documentElement.scrollWidth),
      isDark: await page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128),
      faint: await page.evaluate(faintTexts, LEAST_CONTRAST),
      colliding: await page.evaluate(collidingLabels),
      foreign: await page.locator('img, script, [onerror]').count(),
      events,
    }).toEqual({ width, isDark: colorScheme === 'dark', faint: [], colliding: [], foreign: 0, events: [] });
    await page.close();
  });
});

test('a scar opens and closes by keyboard, with the focus in sight', async () => {
  const { page } = await open('demo');
  const row = page.locator('.scar').first();
  const stopsBefore = await page.locator('.needs a').count();
  for (let stop = 0; stop <= stopsBefore; stop++) await page.keyboard.press('Tab');
  expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe('solid');
  const states = [await row.getByText('Evidence').isVisible()];
  for (const key of ['Enter', 'Space']) {
    await page.keyboard.press(key);
    states.push(await row.getByText('Evidence').isVisible());
  }
  expect(states).toEqual([false, true, false]);
});

test('a stage is not broken across lines on a narrow screen', async () => {
  const { page } = await open('demo', { width: 320 });
  const lines = await page.getByRole('cell', { name: 'production' }).evaluate((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  });
  expect([lines, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([1, 320]);
});

test('a link opens its scar, even one that is folded away', async () => {
  const { page } = await open('many');
  await page.locator('.needs summary').press('Enter');
  const folded = await page.$$eval('.others dl', (all) => all.map(({ id }) => `#${id}`));
  const targets = await page.$$eval('.needs a', (all) => all.map(({ hash }) => hash));
  const target = targets.find((hash) => folded.includes(hash));
  expect(await page.locator(target).isVisible()).toBe(false);
  await page.locator(`a[href="${target}"]`).press('Enter');
  await expect.poll(() => page.locator(target).isVisible()).toBe(true);
});
