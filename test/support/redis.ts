import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { freePort } from '../../scripts/free-port.js';
import { scratchFolder, startTremaux, until } from './command.js';
import { describeWith } from './programs.js';

export const describeWithRedis = describeWith('redis');

/** A server of this test's own, with its append-only file on. */
export async function startRedis({ password = '', more = {} } = {}) {
  const port = await freePort();
  const settings = {
    port,
    bind: '127.0.0.1',
    dir: scratchFolder(),
    appendonly: 'yes',
    requirepass: password,
    ...more,
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  let server;
  async function start() {
    let log = '';
    server = spawn('redis-server', args);
    server.stdout.on('data', (chunk) => {
      log += chunk;
    });
    await until(() => log.includes('Ready to accept'));
  }
  await start();
  const url = `redis://${password && `:${encodeURIComponent(password)}@`}127.0.0.1:${port}`;
  const client = new Redis(url).on('error', () => {});
  const kill = () => server.kill('SIGKILL') && once(server, 'exit');
  onTestFinished(async () => {
    client.disconnect();
    await kill();
  });
  return { url, port, client, start, kill };
}

export async function startWorker(url, ...args) {
  const worker = startTremaux(['worker', '--queue', url, '--threads', '1', ...args]);
  await until(() => worker.said().includes('serving'));
  return worker;
}
