import type { Command } from 'commander';
import type { Name } from '../../formats/graphs/data.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';
import { parseWhole } from '../units.js';
import { declareGraphInput, type GraphInputFlags, readGraphInput, spell } from './graph-input.js';

interface Flags extends GraphInputFlags {
  colors?: number;
}

export const coloringsCommand: ProblemCommand<Flags> = {
  name: 'colorings',
  summary: "the ways to color a graph's vertices so that neighbors differ",
  declare(command: Command): void {
    declareGraphInput(command).option(
      '--colors <k>',
      'how many colors there are; best needs none',
      parseWhole,
    );
  },
  async load([path]: string[], flags: Flags): Promise<Subject<Map<Name, number>>> {
    const { colorings } = await import('../../problems/colorings/index.js');
    return readGraphInput(path, { ...flags, weight: false }, (graph) => ({
      problem: colorings<Name>(graph, { colors: flags.colors }),
      render: (coloring) =>
        Array.from(coloring, ([vertex, color]) => `${spell(vertex)}\t${color}\n`).join(''),
      separator: '\n',
    }));
  },
};
