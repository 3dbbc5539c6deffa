// One verb on a file of tours. Reading the file is timed.
import { readFileSync } from 'node:fs';
import { best, tours } from 'tremaux';
import { parseTours } from 'tremaux/formats';

export const plan = (file, options) => () => {
  const { complete, cost, bound } = best(tours(parseTours(readFileSync(file, 'utf8'))), JSON.parse(options));
  return { figures: { complete, cost, bound } };
};
