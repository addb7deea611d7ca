// A model on loopback that gives scripted replies and keeps what it was sent.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { WIRES } from './wires.js';

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

const conversationOf = (request) => stringsIn(request.messages ?? request.input ?? request.contents);

/** Clients also ask for titles and the like, and offer no tools then. */
const offersTools = (request) => request.tools?.length > 0 || request.input?.some?.((item) => item.tools) === true;

function added(before, now) {
  const earlier = [...before];
  return now.filter((text) => !earlier.includes(text) || !earlier.splice(earlier.indexOf(text), 1));
}

/**
 * Each request that `isTurn` takes the next of `replies`, and "Done." after the last.
 * `heard[n]` is the text that was new in turn n: the prompt first, then what followed each reply.
 */
export async function startModel(replies, { isTurn = offersTools } = {}) {
  const turns = [];
  const heard = [];
  let count = 0;

  async function answer(incoming, outgoing) {
    const body = await readAll(incoming);
    const wire = Object.entries(WIRES).find(([ending]) => incoming.url.split('?')[0].endsWith(ending))?.[1];
    if (!wire || incoming.method !== 'POST') return outgoing.writeHead(404).end('{}');
    const request = JSON.parse(body);
    let reply = { text: 'A title' };
    if (isTurn(request)) {
      reply = replies[turns.length] ?? { text: 'Done.' };
      heard.push(added(conversationOf(turns.at(-1) ?? {}), conversationOf(request)).join('\n'));
      turns.push(request);
    }
    const sent = wire(reply, ++count, request);
    outgoing.writeHead(200, { 'content-type': sent.type }).end(sent.body);
  }

  // A client in a network namespace of its own reaches the model through the socket file.
  const socket = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'm')), 's');
  const serve = (incoming, outgoing) => answer(incoming, outgoing).catch(() => outgoing.destroy());
  const servers = [http.createServer(serve).listen(0, '127.0.0.1'), http.createServer(serve).listen(socket)];
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const { port } = servers[0].address();
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}`, port, socket, turns, heard, close };
}
