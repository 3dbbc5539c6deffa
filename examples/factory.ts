// A paint shop. Each step of an order can run on one of a few machines, and a machine must be cleaned between two colors.
// An order that is late pays its penalty. Among the cheapest plans, the one that ends first is best.
//   tremaux best examples/factory.ts
import { Model } from 'tremaux';

interface Order {
  name: string;
  color: string;
  due: number;
  penalty: number;
  /** For each step, the minutes that it takes on each machine that can do it. */
  steps: Record<string, number>[];
}

// biome-ignore format: an order a line
const ORDERS: Order[] = [
  { name: 'doors', color: 'white', due: 90, penalty: 120, steps: [{ booth1: 40, booth2: 55 }, { oven: 30 }] },
  { name: 'frames', color: 'black', due: 75, penalty: 79.5, steps: [{ booth1: 25, booth2: 30 }, { oven: 25, rack: 70 }] },
  { name: 'shelves', color: 'white', due: 85, penalty: 45.25, steps: [{ booth1: 35, booth2: 35 }, { oven: 20, rack: 60 }] },
  { name: 'stools', color: 'red', due: 100, penalty: 60, steps: [{ booth2: 20 }, { oven: 25, rack: 55 }] },
  { name: 'signs', color: 'red', due: 80, penalty: 19.99, steps: [{ booth1: 30, booth2: 25 }, { oven: 20 }] },
];

/** White shows every trace of another color. */
const cleaning = (from: string, to: string): number => (from === to ? 0 : to === 'white' ? 30 : 10);

export default function factory({ orders = ORDERS, horizon = 480 }) {
  return new Model((m) => {
    const plan = orders.map(({ name, color, steps }) =>
      steps.map((minutes) => {
        const [start, machine] = [m.int(0, horizon), m.choice(Object.keys(minutes))];
        return { name, color, minutes, machine, start, end: start.plus(machine.map((own) => minutes[own])) };
      }),
    );
    const ends = plan.map((steps) => steps[steps.length - 1].end);

    for (const [order, steps] of plan.entries()) {
      const { name, due, penalty } = orders[order];
      m.require(steps.slice(1).map(({ start }, previous) => start.ge(steps[previous].end)));
      m.require(ends[order].le(due)).orPay(penalty).named(`the ${name} are on time`);
    }
    for (const machine of new Set(plan.flat().flatMap(({ minutes }) => Object.keys(minutes)))) {
      const tasks = plan
        .flat()
        .filter(({ minutes }) => machine in minutes)
        .map((step) => ({ ...step, duration: step.minutes[machine], present: step.machine.eq(machine) }));
      m.noOverlap(tasks, { setup: (a, b) => (machine.startsWith('booth') ? cleaning(a.color, b.color) : 0) });
    }
    // The penalties count against the first objective, which has nothing else in it.
    m.minimize(0);
    m.minimize(m.max(ends));
    return plan.flat().map(({ name, machine, start, end }) => ({ name, machine, start, end }));
  });
}

export const render = (steps: { name: string; machine: string; start: number; end: number }[]): string =>
  steps
    .toSorted((a, b) => a.machine.localeCompare(b.machine) || a.start - b.start)
    .map(({ name, machine, start, end }) => `${machine.padEnd(8)}${`${start} to ${end}`.padEnd(12)}${name}`)
    .join('\n');
