export { type ParsedCover, parseCover } from './cover.js';
export type { GraphFormat, ParsedGraph, ParseGraphOptions } from './graphs/data.js';
export { parseGraph } from './graphs/index.js';
export { ParseError } from './parse-error.js';
export { parseQueens, type QueensBoard } from './queens.js';
export { type ParsedSudoku, type ParseSudokuOptions, parseSudoku } from './sudoku/index.js';
