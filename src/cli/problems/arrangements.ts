import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import type { Problem } from '../../verbs/problem.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import { oneLine } from '../printable.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';
import { parseWhole } from '../units.js';

type Factories = typeof import('../../problems/arrangements/index.js');

interface Flags extends InputFlags {
  k?: number;
  distinct?: boolean;
  letters?: boolean;
}

async function readOperands(operands: string[], flags: Flags): Promise<string[]> {
  if (!operands.includes('-')) return operands;
  if (operands.length > 1)
    throw new InputError('give items either as arguments or on standard input (-), not both');
  const lines = await readInput('-', flags, (text) => text.split(/[\r\n]+/));
  return lines.map((line) => line.trim()).filter((line) => line !== '');
}

/** As a reader sees them: an accented letter or a flag is one. */
function lettersOf(word: string): string[] {
  return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
}

function arrangement(
  name: string,
  summary: string,
  declare: (command: Command) => void,
  make: (factories: Factories, lists: string[][], flags: Flags) => Problem<string[]>,
): ProblemCommand<Flags> {
  return {
    name,
    summary,
    declare(command: Command): void {
      const operands = name === 'product' ? 'lists, each with commas between its items' : 'the items';
      declareEncoding(command)
        .argument('[items...]', `${operands}, or - to read them from standard input, one a line`)
        .option('--letters', 'take the letters of each argument as items, and print them side by side');
      declare(command);
    },
    async load(operands: string[], flags: Flags): Promise<Subject<string[]>> {
      const split = (operand: string): string[] => {
        if (flags.letters) return lettersOf(operand);
        if (name !== 'product') return [operand];
        return operand === '' ? [] : operand.split(',').map((item) => item.trim());
      };
      const lists = (await readOperands(operands, flags)).map(split);
      const problem = make(await import('../../problems/arrangements/index.js'), lists, flags);
      const isOneWord = name !== 'product' && lists.length === 1 && !flags.letters && lists[0][0].length > 1;
      const notes = isOneWord
        ? ['that is a single item: put spaces between items, or use --letters to arrange its letters']
        : [];
      return {
        problem: { ...problem, notes },
        render: (items) => `${oneLine(items.join(flags.letters ? '' : ' '))}\n`,
      };
    },
  };
}

export const arrangementCommands: readonly ProblemCommand<Flags>[] = [
  arrangement(
    'permutations',
    'the orders of some items',
    (command) => {
      command
        .option('-k, --k <n>', 'arrange only this many of them', parseWhole)
        .option('--distinct', 'give each order once, though items repeat');
    },
    ({ permutations }, lists, { k, distinct }) => permutations(lists.flat(), { k, distinct }),
  ),
  arrangement(
    'combinations',
    'the ways to pick k of some items',
    (command) => {
      command
        .requiredOption('-k, --k <n>', 'how many to pick', parseWhole)
        .option('--distinct', 'give each selection once, though items repeat');
    },
    ({ combinations }, lists, { k, distinct }) => combinations(lists.flat(), k as number, { distinct }),
  ),
  arrangement(
    'subsets',
    'every subset of some items',
    (command) => void command.option('--distinct', 'give each subset once, though items repeat'),
    ({ subsets }, lists, { distinct }) => subsets(lists.flat(), { distinct }),
  ),
  arrangement(
    'product',
    'the ways to take one item from each list',
    () => {},
    ({ product }, lists) => product(lists),
  ),
];
