// Preloaded into scars. At the FAULT_AT-th change to a file, half is written; then it is killed, or the disk stays full.
const fs = require('node:fs');

const { FAULT, FAULT_AT, FAULT_COUNT } = process.env;
const { writeFileSync, writeSync } = fs;
let count = 0;
let isInside = false;

function breakAt(name, half, { needsSpace = true } = {}) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    if (isInside || target === 1 || target === 2) return real(target, ...rest);
    isInside = true;
    try {
      if (++count < Number(FAULT_AT) || (FAULT === 'full' && !needsSpace)) return real(target, ...rest);
      if (count === Number(FAULT_AT)) half?.(target, ...rest);
      if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    } finally {
      isInside = false;
    }
  };
}

const halfOf = (data) => Buffer.from(data).subarray(0, Buffer.byteLength(data) / 2);
breakAt('writeFileSync', (file, data, options) => writeFileSync(file, halfOf(data), options));
breakAt('writeSync', (descriptor, data) => writeSync(descriptor, halfOf(data)));
for (const name of ['renameSync', 'rmSync', 'chmodSync']) breakAt(name, undefined, { needsSpace: false });

process.on('exit', () => {
  isInside = true;
  if (FAULT_COUNT) writeFileSync(FAULT_COUNT, String(count));
});
