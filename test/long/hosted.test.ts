// The queue on servers that are set up as hosted ones are: with TLS, with access rules, in cluster mode, and in a failover.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../../scripts/free-port.js';
import { readAddress } from '../../src/async/node/queue/address.js';
import { launchTremaux, scratchFolder, startTremaux, until } from '../support/command.js';
import { describeWithRedis, startRedis, startWorker } from '../support/redis.js';
import { someTests, thoroughTest } from '../support/some-tests.js';

const test = someTests();

test.each([
  [
    'REDISS://:a%2Fb@Example.test',
    { host: 'Example.test', password: 'a/b', tls: { servername: 'Example.test' } },
  ],
  ['rediss://me:secret@[::1]:7/3', { host: '::1', port: 7, db: 3, username: 'me', tls: {} }],
  ['redis://example.test?family=6&db=2', { host: 'example.test', family: 6, db: '2' }],
])('%s is read once, for the connection and for messages', (url, options) => {
  expect(readAddress(url).options).toMatchObject(options);
  expect('tls' in readAddress(url).options).toBe(readAddress(url).place.startsWith('rediss:'));
});

/** Passes connections on to whichever port `target` names at the time, and keeps what the clients sent. */
async function startProxy(target) {
  const sent = [];
  const sockets = [];
  const proxy = createServer((client) => {
    const server = connect(target(), '127.0.0.1');
    client.on('data', (chunk) => sent.push(chunk));
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.push(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  }).listen(0, '127.0.0.1');
  await until(() => proxy.listening);
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close();
  });
  return {
    port: proxy.address().port,
    sent: () => Buffer.concat(sent),
    connections: () => sockets.length / 2,
  };
}

async function startWithRules(rules) {
  const redis = await startRedis();
  await redis.client.acl('SETUSER', 'app', 'on', '>secret', ...rules.split(' '));
  return { ...redis, url: `redis://app:secret@127.0.0.1:${redis.port}` };
}

async function expectBothToEnd(url, advice) {
  for (const args of ['worker --threads 1', 'count queens 12']) {
    const { status, stdout, stderr } = await launchTremaux(`${args} --queue ${url}`).ended;
    expect({ status, stdout }).toEqual({ status: 4, stdout: '' });
    expect(stderr.trim().split('\n').at(-1)).toMatch(advice);
    expect(stderr).not.toContain('secret');
  }
}

describeWithRedis('hosted Redis', () => {
  test('TLS is used in any letter case, names the server, and trusts only a known authority', async () => {
    const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(scratchFolder(), name));
    const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost'.split(' ');
    execFileSync('openssl', [...request, '-keyout', key, '-out', certificate], { stdio: 'pipe' });
    const tlsPort = await freePort();
    const more = {
      'tls-port': tlsPort,
      'tls-cert-file': certificate,
      'tls-key-file': key,
      'tls-auth-clients': 'no',
    };
    await startRedis({ password: 'secret', more });
    const proxy = await startProxy(() => tlsPort);
    const queue = `--queue REDISS://:secret@localhost:${proxy.port}?family=4`;

    const untrusting = await launchTremaux(`count queens 8 ${queue}`, { NODE_EXTRA_CA_CERTS: '' }).ended;
    expect(untrusting).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/rediss:.*NODE_EXTRA_CA_CERTS/),
    });
    const trusting = { NODE_EXTRA_CA_CERTS: certificate };
    startTremaux(`worker --threads 1 ${queue}`, trusting);
    expect((await launchTremaux(`count queens 12 ${queue}`, trusting).ended).stdout).toBe('14200\n');
    // The server's name is the one part of a handshake that can be read.
    expect([proxy.sent().includes('localhost'), proxy.sent().includes('secret')]).toEqual([true, false]);
  });

  test('the rules that the manual gives are enough, and a worker under them obeys SIGTERM', async () => {
    const rules = '+@all -@dangerous ~tremaux-1:*';
    expect(readFileSync('docs/long-searches.md', 'utf8')).toContain(rules);
    const { url, client } = await startWithRules(rules);
    const worker = await startWorker(url);
    expect(await launchTremaux(`count queens 13 --queue ${url}`).ended).toMatchObject({
      status: 0,
      stdout: '73712\n',
    });
    worker.child.kill('SIGTERM');
    expect(await worker.ended).toEqual({
      status: 143,
      stderr: expect.stringMatching(/^[^\n]*serving[^\n]*\n$/),
    });
    expect(await client.acl('LOG')).toEqual([]);
  });

  test.each(['+@all -eval ~*', '+@all -time ~*', '+@all -@stream -bzpopmin ~*', '+@all ~other:*'])(
    'under the rules %s, both sides end and say what to change',
    async (rules) => expectBothToEnd((await startWithRules(rules)).url, /cannot use Redis.*allow this user/),
  );

  test('rules that change during a search end it', async () => {
    const { url, client } = await startWithRules('+@all ~*');
    const worker = await startWorker(url);
    const run = launchTremaux(`count queens 24 --queue ${url}`);
    await until(async () => (await client.keys('*position')).length > 0);
    await client.acl('SETUSER', 'app', '-@scripting');
    for (const { ended } of [worker, run])
      expect(await ended).toMatchObject({ status: 4, stderr: expect.stringContaining('allow this user') });
  });

  test('cluster mode is refused', async () => {
    const { url, client } = await startRedis({
      more: { 'cluster-enabled': 'yes', 'cluster-port': await freePort() },
    });
    await client.cluster('ADDSLOTSRANGE', 0, 16_383);
    await until(async () => (await client.cluster('INFO')).includes('cluster_state:ok'));
    await expectBothToEnd(url, /CROSSSLOT.*cluster mode off/);
  });

  thoroughTest('after a failover, both sides reconnect with back-off, and the count is right', async () => {
    const [old, promoted] = [await startRedis(), await startRedis()];
    let primary = old;
    const proxy = await startProxy(() => primary.port);
    const url = `redis://127.0.0.1:${proxy.port}`;
    const worker = await startWorker(url);
    const run = launchTremaux(`count queens 18 --queue ${url}`);
    await until(async () => (await old.client.keys('*position')).length > 0);
    await old.client.replicaof('127.0.0.1', promoted.port);
    await until(() => [worker, run].every(({ said }) => said().includes('waiting for Redis')));
    const before = proxy.connections();
    await sleep(2000);
    // Four connections, each at most four times a second.
    expect(proxy.connections() - before).toBeLessThanOrEqual(40);
    primary = promoted;
    expect(await run.ended).toMatchObject({ status: 0, stdout: '666090624\n' });
  });
});
