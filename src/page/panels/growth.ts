import { scaleLinear, scaleLog } from 'd3-scale';
import { formatAmount } from '../../core/words.js';
import { byId, html, svg } from '../dom.js';
import type { Growth, SquaresTried } from '../growth.js';
import { digits } from '../text.js';

const SERIES = {
  bruteForce: 'brute force',
  permutations: 'permutations',
  backtracking: 'backtracking',
} as const;
const KEYS = Object.keys(SERIES) as (keyof typeof SERIES)[];
const TICKS: readonly [number, string][] = [
  [1, '1'],
  [1e3, '1,000'],
  [1e6, 'million'],
  [1e9, 'billion'],
  [1e12, 'trillion'],
];

export function showGrowth(growth: Growth | undefined): void {
  byId('growth-card').hidden = !growth;
  if (!growth) return;
  listFigures(growth.current);
  chart(growth.emptyBoards);
}

function listFigures(tried: SquaresTried): void {
  const figureOf = (key: keyof typeof SERIES): string => {
    const isExact = Number.isSafeInteger(tried[key]) && !(key === 'backtracking' && tried.isEstimate);
    return isExact ? digits(tried[key]) : `about ${formatAmount(tried[key])}`;
  };
  byId('strategies').replaceChildren(
    ...KEYS.map((key) =>
      html('div', {}, html('dt', { class: key }, SERIES[key]), html('dd', {}, figureOf(key))),
    ),
  );
}

function chart(growth: readonly SquaresTried[]): void {
  const [first, last] = [growth[0], growth[growth.length - 1]];
  const x = scaleLinear([first.n, last.n], [64, 286]);
  const y = scaleLog([1, 1e12], [196, 10]);
  const brief = new Intl.NumberFormat('en-US', {
    notation: 'compact',
    compactDisplay: 'long',
    maximumSignificantDigits: 2,
  });
  const lines = KEYS.map((key) =>
    svg(
      'g',
      { class: key },
      svg('polyline', {
        points: growth.map((size) => `${x(size.n)},${y(size[key])}`).join(' '),
      }),
      ...growth.map((size) =>
        svg(
          'circle',
          { cx: x(size.n), cy: y(size[key]), r: 3.5 },
          svg('title', {}, `${SERIES[key]}, n = ${size.n}: ${digits(size[key])}`),
        ),
      ),
      svg('text', { class: 'name', x: x(last.n) + 10, y: y(last[key]) - 4 }, SERIES[key]),
      svg('text', { x: x(last.n) + 10, y: y(last[key]) + 9 }, brief.format(last[key])),
    ),
  );
  byId('growth').replaceChildren(
    ...TICKS.flatMap(([value, name]) => [
      svg('path', { d: `M${x(first.n)} ${y(value)}H${x(last.n)}` }),
      svg('text', { class: 'tick', x: x(first.n) - 10, y: y(value) }, name),
    ]),
    ...growth.map(({ n }) => svg('text', { class: 'size', x: x(n), y: 212 }, String(n))),
    svg('text', { x: x(last.n) + 16, y: 212 }, 'queens'),
    ...lines,
  );
}
