import type { Command } from 'commander';
import { readInput } from '../input.js';
import type { ProblemCommand, Subject } from '../problem-command.js';

interface Flags {
  maximize?: boolean;
}

export const coverCommand: ProblemCommand<Flags> = {
  name: 'cover',
  summary: 'sets of options that cover every item exactly',
  declare(command: Command): void {
    command
      .argument('<file>', "a file in one of Knuth's DLX formats (- for standard input)")
      .option('--maximize', 'make best look for the highest total cost');
  },
  async load([path]: string[], { maximize }: Flags): Promise<Subject<string[][]>> {
    const { parseCover } = await import('../../formats/cover.js');
    const { exactCover } = await import('../../problems/cover/index.js');
    const definition = await readInput(path, parseCover);
    const hasCosts = definition.options.some(({ cost }: { cost?: number }): boolean => cost !== undefined);
    return {
      problem: exactCover({ ...definition, goal: maximize && hasCosts ? 'maximize' : undefined }),
      render: (options: string[][]): string =>
        options.map((words: string[]): string => `${words.join(' ')}\n`).join(''),
      separator: '\n',
    };
  },
};
