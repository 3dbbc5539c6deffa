import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../scripts/browsers.js';
import { command, median, report } from '../harness.js';
import { EDGES } from '../work/graphs.js';

const FRAMES = 200;

/** Runs in the page. The gaps between frames while something happens in each, in ascending order. */
async function frameGaps([action, frames]) {
  const [scrubber, tree, speed] = ['scrubber', 'tree', 'speed'].map((id) => document.getElementById(id));
  const { x, y } = tree.getBoundingClientRect();
  const actions = {
    playing() {},
    scrubbing(frame) {
      scrubber.value = scrubber.max * ((frame * 0.618) % 1);
      scrubber.dispatchEvent(new Event('input'));
    },
    zooming(frame) {
      const deltaY = frame % 100 < 50 ? -100 : 100;
      tree.dispatchEvent(
        new WheelEvent('wheel', { deltaY, clientX: x + 400, clientY: y + 100, view: window }),
      );
    },
  };
  speed.selectedIndex = speed.length - 1;
  if (action === 'playing') document.getElementById('play').click();
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    actions[action](frame);
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times
    .slice(1)
    .map((time, place) => time - times[place])
    .sort((a, b) => a - b);
}

async function measure(browser, name, file) {
  const openings = [];
  const page = await browser.newPage({ viewport: { width: 1366, height: 1100 } });
  for (let round = 0; round < 5; round++) {
    await page.goto('about:blank');
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    openings.push(await page.evaluate(() => performance.now()));
  }
  report(
    `opening ${name}`,
    median(openings),
    'ms',
    { atMost: 2000 },
    `${await page.textContent('#tried-total')} nodes`.replace(/^\D+/, ''),
  );
  await page.keyboard.press('w');
  for (const action of ['playing', 'scrubbing', 'zooming']) {
    const gaps = await page.evaluate(frameGaps, [action, FRAMES]);
    report(
      `${action}, with the whole tree in view`,
      1000 / median(gaps),
      'frames a second',
      { atLeast: 30 },
      `19 in 20 within ${gaps[0.95 * FRAMES].toFixed(0)} ms`,
    );
  }
  await page.close();
}

export default async function ({ folder }) {
  const [grid, file] = [join(folder, 'grid.txt'), join(folder, 'search.html')];
  writeFileSync(grid, EDGES.grid.map((edge) => edge.join(' ')).join('\n'));
  const browser = await launchChromium();
  for (const [name, args] of [
    ['queens 10', 'queens 10'],
    ['the paths of a 6×6 grid', `paths ${grid} --undirected --from 0 --to 35`],
  ]) {
    command(`view ${args} -o ${file}`)();
    await measure(browser, name, file);
  }
  await browser.close();
}
