import { type Command, Option } from 'commander';
import type { FlatZincSolution, ParseFlatZincOptions } from '../../formats/index.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';

type Flags = InputFlags & ParseFlatZincOptions;

export const flatZincCommand: ProblemCommand<Flags> = {
  name: 'flatzinc',
  summary: 'solutions of a model that MiniZinc has flattened',
  declare(command: Command): void {
    declareEncoding(command)
      .argument('<file>', 'a FlatZinc file (- for standard input)')
      .addOption(
        new Option('--search <mode>', "whether find and best keep to the file's search annotations").choices([
          'fixed',
          'free',
        ]),
      );
  },
  async load([path]: string[], { search, encoding }: Flags): Promise<Subject<FlatZincSolution>> {
    const { readFlatZinc } = await import('../../formats/flatzinc/index.js');
    const { problem, render } = await readInput(path, { encoding }, (text) => readFlatZinc(text, { search }));
    return { problem, render, separator: '\n' };
  },
};
