// A lock that the system lifts however its holder ends, even by SIGKILL: a listening socket.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Linux and Windows have names that are no files, and so cannot be left behind. */
const PREFIXES: Partial<Record<NodeJS.Platform, string>> = { linux: '\0', win32: '\\\\.\\pipe\\' };

async function isAnswered(address: string): Promise<boolean> {
  const socket = connect(address);
  const [{ status }] = await Promise.allSettled([once(socket, 'connect')]);
  socket.destroy();
  return status === 'fulfilled';
}

/** Returns how to give the name up, or undefined if a live process on this machine holds it. */
export async function claim(name: string): Promise<(() => void) | undefined> {
  const prefix = PREFIXES[process.platform];
  const address = prefix ? prefix + name : join(tmpdir(), name);
  if (!prefix && !(await isAnswered(address))) rmSync(address, { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen({ path: address, exclusive: true }), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
  return (): void => void server.close();
}
