import type { ProblemCommand } from '../problem-command.js';
import { queensCommand } from './queens.js';

export const PROBLEM_COMMANDS: readonly ProblemCommand[] = [queensCommand];
