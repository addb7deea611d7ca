// Runs inside the network namespace: serves the model's port from its socket file for as long as the program runs.
import { execFileSync, spawn } from 'node:child_process';
import net from 'node:net';
import { pipeline } from 'node:stream';

const [port, socket, program, ...args] = process.argv.slice(2);
execFileSync('ip', ['link', 'set', 'lo', 'up'], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
net
  .createServer((client) => pipeline(client, net.connect(socket), client, () => {}))
  .listen(Number(port), '127.0.0.1', () => {
    spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
  });
