import type { Automaton } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

const REACHED = 1;
const LIVE = 2;

/** An automaton unrolled over some variables, with a layer of states before each and one after the last (Pesant, 2004). */
export class Layers {
  private readonly variables: readonly number[];
  private readonly automaton: Automaton;
  private readonly marks: Uint8Array;

  constructor(variables: readonly number[], automaton: Automaton) {
    this.variables = variables;
    this.automaton = automaton;
    this.marks = new Uint8Array((variables.length + 1) * automaton.states);
  }

  /** Marks the states that the domains let the start reach, and says whether an accepting one is among the last. */
  reach(domains: Domains): boolean {
    const { variables, marks } = this;
    const { states, accepting, transitions } = this.automaton;
    marks.fill(0)[0] = REACHED;
    for (let layer = 0; layer < variables.length; layer++) {
      for (const step of transitions)
        if (marks[layer * states + step[0]] === REACHED && domains.has(variables[layer], step[1]))
          marks[(layer + 1) * states + step[2]] = REACHED;
    }
    const ends = accepting
      .map((state) => variables.length * states + state)
      .filter((end) => marks[end] === REACHED);
    for (const end of ends) marks[end] = LIVE;
    return ends.length > 0;
  }

  /** The transitions of a layer that lie on an accepted path. After `reach`, ask for each layer from the last to the first. */
  liveTransitions(domains: Domains, layer: number): (readonly number[])[] {
    const { marks } = this;
    const { states, transitions } = this.automaton;
    const live = transitions.filter(
      (step) =>
        marks[layer * states + step[0]] !== 0 &&
        marks[(layer + 1) * states + step[2]] === LIVE &&
        domains.has(this.variables[layer], step[1]),
    );
    for (const step of live) marks[layer * states + step[0]] = LIVE;
    return live;
  }
}

/** The values spell a word that an automaton accepts. Its transitions must be in ascending order of value. */
export class Regular extends Propagator {
  private readonly layers: Layers;

  constructor(variables: readonly number[], automaton: Automaton) {
    super(variables, HOLES);
    this.isCostly = true;
    this.effort += 2 * variables.length * automaton.transitions.length;
    this.layers = new Layers(variables, automaton);
  }

  propagate(domains: Domains): boolean {
    const { variables, layers } = this;
    if (!layers.reach(domains)) return false;
    for (let layer = variables.length - 1; layer >= 0; layer--) {
      const variable = variables[layer];
      const live = layers.liveTransitions(domains, layer);
      if (live.length === 0 || !domains.confine(variable, live[0][1], live[live.length - 1][1])) return false;
      for (let place = 1; place < live.length && domains.allowsHoles(variable); place++)
        for (let gap = live[place - 1][1] + 1; gap < live[place][1]; gap++)
          if (!domains.remove(variable, gap)) return false;
    }
    return true;
  }
}
