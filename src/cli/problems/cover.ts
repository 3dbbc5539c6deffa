import { type Command, Option } from 'commander';
import type { Goal } from '../../core/protocol.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';

interface Flags extends InputFlags {
  goal?: Goal;
}

export const coverCommand: ProblemCommand<Flags> = {
  name: 'cover',
  summary: 'sets of options that cover every item exactly',
  declare(command: Command): void {
    declareEncoding(command)
      .argument(
        '<file>',
        "a file in one of Knuth's DLX formats, or a matrix of zeros and ones (- for standard input)",
      )
      .addOption(
        new Option('--goal <goal>', 'whether best wants the lowest or the highest total cost').choices([
          'minimize',
          'maximize',
        ]),
      );
  },
  async load([path]: string[], { goal, encoding }: Flags): Promise<Subject<string[][]>> {
    const { parseCover } = await import('../../formats/cover.js');
    const { exactCover } = await import('../../problems/cover/index.js');
    const definition = await readInput(path, { encoding }, parseCover);
    const hasCosts = definition.options.some(({ cost }) => cost !== undefined);
    return {
      problem: exactCover({ ...definition, goal: hasCosts ? goal : undefined }),
      render: (options) => options.map((words) => `${words.join(' ')}\n`).join(''),
      separator: '\n',
    };
  },
};
