import { join } from 'node:path';
import { describe } from 'vitest';

const folder = process.env.TREMAUX_CORPUS;

export const corpusPath = (...parts) => join(folder, ...parts);

export const describeWithCorpus = (name, body) =>
  describe.skipIf(!folder)(folder ? name : `${name} (set TREMAUX_CORPUS to run)`, body);
