import { join } from 'node:path';
import { describeWith } from './programs.js';

export const corpusPath = (...parts) => join(process.env.TREMAUX_CORPUS, ...parts);

export const describeWithCorpus = describeWith('corpus');
