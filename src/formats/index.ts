export type { GraphFormat, ParsedGraph, ParseGraphOptions } from './graphs/data.js';
export { parseGraph } from './graphs/index.js';
export { ParseError } from './parse-error.js';
export { parseQueens, type QueensBoard } from './queens.js';
