export { fromModule } from '../problems/custom/from-module.js';
export { checkProblem, estimate, explain, profile, trace } from './inspect.js';
export type { AsyncOptions, Progress } from './options.js';
export type { AsyncStream } from './stream.js';
export { best, count, find, solutions } from './verbs.js';
