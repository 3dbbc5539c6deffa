import { report, work } from '../harness.js';
import { LARGE_MODELS } from '../work/large-models.js';
import { PROBLEMS } from '../work/pauses.js';

export default function () {
  for (const name of Object.keys(PROBLEMS)) {
    const [overrun, block] = ['overrun', 'block'].map((kind) => work('pauses', kind, undefined, name)().ms);
    report(`${name}: past its timeout`, overrun, 'ms', { atMost: 200 }, '');
    report(`${name}: longest block`, block, 'ms', { atMost: 100 }, '');
  }
  for (const name of LARGE_MODELS) {
    const built = work('large-models', 'build', undefined, name)();
    report(`a model, ${name}: building`, built.ms / 1000, 's', { atMost: 3 }, '');
    for (const verb of ['find', 'best']) {
      const { ms, megabytes } = work('large-models', 'firstSolution', true, name, verb)();
      report(
        `a model, ${name}: first solution of ${verb}`,
        ms / 1000,
        's',
        { atMost: 5 },
        'building included',
      );
      report(`a model, ${name}: memory until then`, megabytes, 'MB', { atMost: 500 }, '');
    }
  }
  report('500 searches at once: longest block', work('pauses', 'crowd')().ms, 'ms', { atMost: 100 }, '');
}
