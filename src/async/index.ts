export { fromModule } from '../problems/custom/from-module.js';
export type { GpuTuning } from '../problems/gpu.js';
export { checkProblem, estimate, explain, profile, trace } from './inspect.js';
export type { Merged } from './node/merge.js';
export type { ServeOptions } from './node/queue/serve.js';
export type { AsyncOptions, Progress } from './options.js';
export { ranked, sample } from './single-runs.js';
export type { AsyncStream } from './stream.js';
export { best, count, find, merge, serve, solutions } from './verbs.js';
