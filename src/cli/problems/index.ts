import type { ProblemCommand } from '../problem-command.js';
import { arrangementCommands } from './arrangements.js';
import { coloringsCommand } from './colorings.js';
import { coverCommand } from './cover.js';
import { flatZincCommand } from './flatzinc.js';
import { graphCommands } from './graphs.js';
import { queensCommand } from './queens.js';
import { sudokuCommand } from './sudoku.js';
import { toursCommand } from './tours.js';

export const PROBLEM_COMMANDS: readonly ProblemCommand[] = [
  queensCommand,
  ...graphCommands,
  coloringsCommand,
  ...arrangementCommands,
  coverCommand,
  sudokuCommand,
  toursCommand,
  flatZincCommand,
];
