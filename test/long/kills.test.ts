// SIGKILL at random moments. For a long run: TREMAUX_KILLS=100 TREMAUX_SEED=7 npm test -- kills
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { launchTremaux, scratchFolder, tremaux, until } from '../support/command.js';
import { effort, someOf } from '../support/effort.js';
import { describeWithRedis, startRedis, startWorker } from '../support/redis.js';
import { thoroughTest } from '../support/some-tests.js';
import { LONG_SEARCHES, MODULE } from './searches.js';

const KILLS = Number(process.env.TREMAUX_KILLS ?? effort(6));
const SEED = Number(process.env.TREMAUX_SEED ?? 1);
const TIMEOUT = 120_000 + 20_000 * KILLS;

const textOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** Kills a run soon after it has saved, or at any moment from its start. */
async function killOnce(args, file, random) {
  const before = textOf(file);
  const run = launchTremaux([
    ...args,
    '--checkpoint',
    file,
    '--checkpoint-every',
    '5ms',
    '--threads',
    `${1 + random(2)}`,
  ]);
  const waitsForSave = random(4) > 0;
  if (waitsForSave) await until(() => run.child.exitCode !== null || textOf(file) !== before);
  await sleep(random(waitsForSave ? 120 : 300));
  run.child.kill('SIGKILL');
  return run.ended;
}

test.each(someOf(Object.keys(LONG_SEARCHES)))(
  'a checkpointed count of %s stays exact',
  { timeout: TIMEOUT },
  async (name) => {
    const { args, expected } = LONG_SEARCHES[name]();
    const file = join(scratchFolder(), 'search.json');
    const random = seededRandom(SEED);
    const answer = { status: 0, stdout: `${expected}\n` };
    for (let midway = 0; midway < KILLS; ) {
      const ended = await killOnce(['count', ...args], file, random);
      if (ended.status === null)
        midway += Number(textOf(file) !== '' && JSON.parse(textOf(file)).position.share > 0);
      else {
        expect(ended).toMatchObject(answer);
        rmSync(file);
      }
    }
    expect(tremaux(['count', ...args, '--checkpoint', file])).toMatchObject(answer);
  },
);

thoroughTest(
  'a killed listing repeats only what came after its last save',
  { timeout: TIMEOUT },
  async () => {
    const args = ['list', 'queens', '13', '--format', 'columns'];
    const file = join(scratchFolder(), 'search.json');
    const linesOf = (text) => text.split('\n').slice(0, -1);
    const all = linesOf(tremaux(args).stdout);
    const random = seededRandom(SEED);
    let saved = 0;
    for (let kill = 0; (kill < KILLS || saved === 0) && saved < all.length; kill++) {
      const lines = linesOf((await killOnce(args, file, random)).stdout);
      expect(lines.join()).toBe(all.slice(saved, saved + lines.length).join());
      const now = Number(JSON.parse(textOf(file) || '{}').count ?? 0);
      expect(now).toBeLessThanOrEqual(saved + lines.length);
      saved = now;
    }
    expect(linesOf(tremaux([...args, '--checkpoint', file]).stdout).join()).toBe(all.slice(saved).join());
  },
);

describeWithRedis('on a queue', () => {
  thoroughTest(
    'counts stay exact while workers, submitters and Redis are killed',
    { timeout: TIMEOUT },
    async () => {
      const redis = await startRedis();
      const random = seededRandom(SEED);
      const workers = await Promise.all([0, 1].map(() => startWorker(redis.url, MODULE)));
      const submitters = [];
      let isCalm = false;

      // Each search starts again as soon as it ends, so that every kill finds all four under way.
      const searching = Object.values(LONG_SEARCHES).map(async (make, place) => {
        const { args, expected } = make();
        for (let isAnswered = false; !(isAnswered && isCalm); ) {
          submitters[place] = launchTremaux(['count', ...args, '--queue', redis.url]);
          const { status, stdout, stderr } = await submitters[place].ended;
          isAnswered = status !== null && !stderr.includes('cannot use Redis');
          if (isAnswered) expect({ status, stdout }, stderr).toEqual({ status: 0, stdout: `${expected}\n` });
        }
      });
      const blows = [
        async () => {
          const place = random(workers.length);
          workers[place].child.kill('SIGKILL');
          workers[place] = await startWorker(redis.url, MODULE);
        },
        () => submitters[random(submitters.length)].child.kill('SIGKILL'),
        async () => {
          await redis.kill();
          await sleep(random(500));
          await redis.start();
        },
      ];
      const killing = async () => {
        for (let kill = 0; kill < Math.max(KILLS, blows.length); kill++) {
          await sleep(500 + random(2000));
          await blows[kill % blows.length]();
        }
        isCalm = true;
      };
      await Promise.all([killing(), ...searching]);
    },
  );
});
