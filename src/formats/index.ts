export { type ParsedCover, parseCover } from './cover.js';
export { type ParseFlatZincOptions, parseFlatZinc } from './flatzinc/index.js';
export type { FlatZincSolution, FlatZincValue } from './flatzinc/outputs.js';
export type { GraphFormat, ParsedGraph, ParseGraphOptions } from './graphs/data.js';
export { parseGraph } from './graphs/index.js';
export { ParseError } from './parse-error.js';
export { parseQueens, type QueensBoard } from './queens.js';
export { type ParsedSudoku, type ParseSudokuOptions, parseSudoku } from './sudoku/index.js';
export { type ParseToursOptions, parseTours } from './tours/index.js';
