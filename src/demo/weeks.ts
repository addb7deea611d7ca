// What the agent does once the scars are on: one conversation a week, through the hook, and then committed.
import fs from 'node:fs';
import { callLogFile, fireLogFile } from '../project/fire-log.js';
import { openProject } from '../project/project.js';
import { DAY_MS } from '../syntax/dates.js';
import { type Attempt, ScriptedAgent } from './agent.js';
import { commitAll, type Sandbox } from './sandbox.js';
import { app, job } from './shop.js';

interface Week {
  daysAgo: number;
  request: string;
  work(agent: ScriptedAgent): Promise<void>;
}

const setStatus = (folder: string, model: string, name: string, method: string, status: string) =>
  job(folder, model, name, `${model}.objects.filter(id__in=ids).${method}(status="${status}")`);

/** Adds an app with a receiver, and a job for it that is wrong at first. */
async function addIndexedApp(agent: ScriptedAgent, folder: string, model: string): Promise<void> {
  await agent.write(app(folder, model, { indexed: true }));
  await agent.write(setStatus(folder, model, 'close', 'update', 'closed'));
  await agent.write(setStatus(folder, model, 'close', 'save_each', 'closed'));
}

const WEEKS: readonly Week[] = [
  {
    daysAgo: 24,
    request: 'Mark late invoices as overdue, and archive old audit rows',
    async work(agent) {
      await agent.write(setStatus('billing', 'Invoice', 'chase', 'update', 'overdue'));
      await agent.write(setStatus('billing', 'Invoice', 'chase', 'save_each', 'overdue'));
      await agent.write(setStatus('audit', 'AuditRow', 'archive', 'update', 'archived'));
      await agent.run('pip install arrow');
    },
  },
  {
    daysAgo: 17,
    request: 'Add returns and coupons',
    async work(agent) {
      await addIndexedApp(agent, 'returns', 'Return');
      await agent.write(app('coupons', 'Coupon'));
    },
  },
  {
    daysAgo: 10,
    request: 'Add parcels, carriers and printed labels',
    async work(agent) {
      await agent.write({ ...app('parcels', 'Parcel'), ...app('carriers', 'Carrier'), ...app('labels', 'Label') });
      await agent.run('pip install qrcode');
      await agent.write({ 'setup.sh': '"${PIP:=pip}" install qrcode\n' });
      await agent.run('sh setup.sh');
    },
  },
  {
    daysAgo: 3,
    request: 'Add reviews and wish lists',
    async work(agent) {
      await addIndexedApp(agent, 'reviews', 'Review');
      await agent.write(app('wishes', 'Wish'));
    },
  },
];

export const WEEK_COUNT = WEEKS.length;

/** Returns what the agent tried in the first week. */
export async function workWeeks(sandbox: Sandbox): Promise<Attempt[]> {
  const attempts: Attempt[][] = [];
  for (const [index, { daysAgo, request, work }] of WEEKS.entries()) {
    const agent = new ScriptedAgent(sandbox, `week-${index + 1}`);
    const started = Date.now();
    await agent.begin(request);
    await work(agent);
    await agent.end();
    backdateLog(sandbox, started, daysAgo * DAY_MS);
    commitAll(sandbox, request, Date.now() - daysAgo * DAY_MS);
    attempts.push(agent.attempts);
  }
  return attempts[0] ?? [];
}

/** The hook reads the real clock. This moves what it has logged from `since` on into the story's past. */
function backdateLog(sandbox: Sandbox, since: number, byMs: number): void {
  const project = openProject(sandbox);
  const earlier = (time: number): number => (time >= since ? time - byMs : time);
  const revise = (key: string, value: unknown): unknown => {
    if (key === 'time') return earlier(Number(value));
    return key === 'timestamp' ? new Date(earlier(Date.parse(String(value)))).toISOString() : value;
  };
  for (const file of [fireLogFile(project), callLogFile(project)]) {
    const text = fs.readFileSync(file, 'utf8');
    fs.writeFileSync(
      file,
      text.replace(/^.+$/gm, (line) => JSON.stringify(JSON.parse(line, revise))),
    );
  }
}
