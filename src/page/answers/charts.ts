// The drawings of an answer. Their unit is a pixel.
import { scaleLinear } from 'd3-scale';
import { formatDuration } from '../../core/words.js';
import { showCost } from '../../jobs/score.js';
import { svg } from '../dom.js';
import { groupColor } from '../pictures/picture.js';
import { shortenName } from '../text.js';
import type { Gantt, RouteMap, Standing } from './answer.js';

/** About that of one letter. */
const LETTER = 7;
const MOST_NAMED_PLACES = 40;

const frame = (name: string, label: string, width: number, height: number, parts: SVGElement[]): SVGElement =>
  svg(
    'svg',
    { class: `chart ${name}`, viewBox: `0 0 ${width} ${height}`, width, role: 'img', 'aria-label': label },
    ...parts,
  );

const extentOf = (numbers: readonly number[]): number[] => [
  numbers.reduce((a, b) => Math.min(a, b)),
  numbers.reduce((a, b) => Math.max(a, b)),
];

export function drawGantt({ lanes }: Gantt): SVGElement {
  const [width, lane] = [760, 24];
  const names = lanes.map(({ name }) => shortenName(name, 32));
  const bottom = lane * lanes.length;
  const x = scaleLinear(
    extentOf(lanes.flatMap(({ bars }) => bars.flatMap(({ start, end }) => [start, end]))),
    [12 + LETTER * Math.max(...names.map(({ length }) => length)), width - 16],
  );
  const axis = x
    .ticks(8)
    .flatMap((time) => [
      svg('path', { class: 'grid', d: `M${x(time)} 0v${bottom}` }),
      svg('text', { class: 'middle', x: x(time), y: bottom + 10 }, showCost(time)),
    ]);
  const rows = lanes.flatMap(({ name: whole, bars }, place) => [
    svg('text', { y: lane * (place + 0.5) }, svg('title', {}, whole), names[place]),
    ...bars.map(({ name, start, end, group }) => {
      const length = x(end) - x(start);
      return svg(
        'g',
        { class: 'task', transform: `translate(${x(start)} ${lane * place})` },
        svg('title', {}, `${name}: ${start} to ${end}`),
        svg('rect', { y: 2, width: length, height: lane - 4, fill: groupColor(group) }),
        LETTER * name.length < length
          ? svg('text', { class: 'middle', x: length / 2, y: lane / 2 }, name)
          : '',
      );
    }),
  ]);
  return frame('gantt', 'The tasks over time', width, bottom + 20, [...axis, ...rows]);
}

export function drawMap({ places, names, routes }: RouteMap): SVGElement {
  const [side, margin] = [380, 44];
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => extentOf(places.map((place) => place[axis])));
  const unit = side / (Math.max(right - left, top - bottom) || 1);
  const spots = places.map(([x, y]) => [margin + unit * (x - left), margin / 2 + unit * (top - y)]);
  const depots = new Set(routes.flatMap((route) => [route[0], route.at(-1)]));
  const lines = routes
    .filter((route) => route.length > 0)
    .map((route, vehicle) =>
      svg('polyline', {
        class: 'route',
        points: route.map((place) => spots[place]).join(' '),
        stroke: groupColor(vehicle, 0.62),
      }),
    );
  const isSmall = places.length <= MOST_NAMED_PLACES;
  const marks = spots.map(([x, y], place) =>
    svg(
      'g',
      { class: 'place', transform: `translate(${x} ${y})` },
      svg('title', {}, names[place]),
      depots.has(place)
        ? svg('rect', { x: -5, y: -5, width: 10, height: 10 })
        : svg('circle', { r: isSmall ? 3.5 : 1.5 }),
      isSmall ? svg('text', { class: 'middle', y: -12 }, shortenName(names[place], 12)) : '',
    ),
  );
  const [width, height] = [2 * margin + unit * (right - left), margin + unit * (top - bottom)];
  return frame('map', 'The tours on a map', width, height, [...lines, ...marks]);
}

export function drawHistory(history: readonly Standing[]): SVGElement {
  const [width, height] = [380, 170];
  const sides = ['cost', 'bound'] as const;
  const known = (side: (typeof sides)[number]): Standing[] =>
    history.filter((each) => Number.isFinite(each[side]));
  const x = scaleLinear([0, history[history.length - 1].ms], [60, width - 56]);
  const y = scaleLinear(extentOf(sides.flatMap((side) => known(side).map((each) => each[side] as number))), [
    height - 30,
    16,
  ]).nice(4);
  const grid = y
    .ticks(4)
    .flatMap((cost) => [
      svg('path', { class: 'grid', d: `M${x(0)} ${y(cost)}H${x.range()[1]}` }),
      svg('text', { class: 'end', x: x(0) - 6, y: y(cost) }, showCost(cost)),
    ]);
  const times = x
    .domain()
    .map((ms) => svg('text', { class: 'middle', x: x(ms), y: height - 12 }, formatDuration(ms)));
  const lines = sides.flatMap((side, place) => {
    const steps = known(side).map((each) => [x(each.ms), y(each[side] as number)]);
    const [lastX, lastY] = steps.at(-1) ?? [];
    if (steps.length === 0) return [];
    return svg(
      'g',
      { class: side },
      svg('path', { d: `M${steps[0]}${steps.map(([across, up]) => `H${across}V${up}`).join('')}` }),
      svg('text', { x: lastX + 6, y: lastY + 12 * place - 6 }, side === 'cost' ? 'best' : side),
    );
  });
  return frame('history', 'The best cost and the bound over time', width, height, [
    ...grid,
    ...times,
    ...lines,
  ]);
}
