import { report, work } from '../harness.js';
import { PROBLEMS } from '../work/pauses.js';

export default function () {
  for (const name of Object.keys(PROBLEMS)) {
    const [overrun, block] = ['overrun', 'block'].map((kind) => work('pauses', kind, undefined, name)().ms);
    report(`${name}: past its timeout`, overrun, 'ms', { atMost: 200 }, '');
    report(`${name}: longest block`, block, 'ms', { atMost: 100 }, '');
  }
  report('500 searches at once: longest block', work('pauses', 'crowd')().ms, 'ms', { atMost: 100 }, '');
}
