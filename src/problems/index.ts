// The one registration: a factory exported here is public, and threads rebuild it by its name.
export { type QueensOptions, queens, type Square } from './queens/index.js';
