export { ParseError } from './parse-error.js';
export { parseQueens, type QueensBoard } from './queens.js';
