export { type Definition, problem } from './core/define.js';
export { InputError } from './core/errors.js';
export type { Solutions } from './core/listing.js';
export type { Options } from './core/options.js';
export type { Position } from './core/position.js';
export type { FindResult, Result, Stats, StopReason } from './core/result.js';
export { count, find, type Problem, solutions } from './core/verbs.js';
export * from './problems/index.js';
