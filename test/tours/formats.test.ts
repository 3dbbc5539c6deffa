import { readFileSync } from 'node:fs';
import { best, tours } from 'tremaux';
import { parseTours } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';
import { naiveCost } from './naive.js';

const TABLE = 'name,x,y,demand\ndepot,0,0,0\nmill,0,3,2\nfarm,4,3,1.5\n';

test.each([
  TABLE.replaceAll(',', ';').replace('1.5', '1,5'),
  TABLE.replaceAll(',', '\t').replaceAll('\n', '\r\n'),
  `\ufeffRounds for Monday\n\n${TABLE.replace('name,x,y,demand', 'Name, X, Y, Demand (t)')},,,\n`,
  'demand,y,x,name\n0,0,0,depot\n2,3,0,mill\n1.5,3,4,farm',
])('a table reads the same however it was saved: %j', (text) => {
  expect(parseTours(text)).toEqual(parseTours(TABLE));
  expect(best(tours(parseTours(text))).cost).toBe(12);
});

test('latitudes and longitudes give kilometers on the globe', () => {
  const { distances } = parseTours('city,lat,lon\nLondon,51.5074,-0.1278\nParis,48.8566,2.3522\nPole,90,0');
  expect(distances[0][1]).toBeCloseTo(343.6, 0);
  expect(distances[1][2]).toBeCloseTo(((90 - 48.8566) * 40_030) / 360, 0);
});

test.each([
  ['name,x,y\na,0,0\nb,1,one', /line 3.*"one"/],
  ['name,x,y,pallets\na,0,0,0\nb,1,1,4', /"pallets" would go unread/],
  ['name,lat,lon\na,0,0\nb,120,1', /latitude lies between/],
  ['name,lat,lon,opens\na,0,0,8:00\nb,1,1,9:00', /need a speed/],
  ['name;x;y\na;0;0\nb;1,500;1', /decimal comma/],
  ['a,0,0\nb,1,1', /needs a header/],
  ['DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 1\nEOF', /3/],
])('%j is refused with its cause', (text, cause) => {
  expect(() => parseTours(text)).toThrow(cause);
});

test.each([
  ['FULL_MATRIX', '0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0'],
  ['UPPER_ROW', '1 2 3\n4 5 6'],
  ['LOWER_ROW', '1 2 4 3 5 6'],
  ['UPPER_DIAG_ROW', '0 1 2 3 0 4 5 0 6 0'],
  ['LOWER_DIAG_ROW', '0 1 0 2 4 0 3 5 6 0'],
  ['UPPER_COL', '1 2 4 3 5 6'],
  ['LOWER_DIAG_COL', '0 1 2 3 0 4 5 0 6 0'],
])("TSPLIB's %s", (format, numbers) => {
  const { distances } = parseTours(
    `TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ${format}\nEDGE_WEIGHT_SECTION\n${numbers}\nEOF`,
  );
  expect(distances.map((row) => [...row].join(''))).toEqual(['0123', '1045', '2406', '3560']);
});

const visits = (headers, ...cells) =>
  parseTours(`name,x,y,${headers}\n${cells.map((own, place) => `p${place},0,${place},${own}`).join('\n')}`, {
    speed: 30,
  });

test.each([
  ['Service (hours)', '1.5'],
  ['Service [s]', '5400'],
  ['service_hours', '1.5'],
  ['SERVICEHOURS', '1.5'],
  ['service_h', '1.5'],
  ['Service hrs.', '1.5'],
  ['Durations', '90'],
  ['serviceSeconds', '5400'],
  ['Visit length', '90 min'],
  ['Duration (min)', '1.5h'],
  ['service (h:mm)', '1:30'],
  ['service', '90'],
])('under %s, %s is an hour and a half', (header, cell) => {
  expect(visits(header, '', cell).service).toEqual([null, 90]);
});

test.each([
  ['earliest,latest', '9am,6 PM'],
  ['opens (h),closes (h)', '9,18'],
  ['Not before,Not after', '540,1080'],
])('under %s, %s is from nine to six', (headers, cells) => {
  expect(visits(headers, ',', cells).windows[1]).toEqual([540, 1080]);
});

test.each([
  ['service (days)', '0', '1', /unit of "service \(days\)"/],
  ['stay', 'tbc', '30', /under "stay" would go unread/],
  ['stay', '', '30 min', /would go unread/],
  ['slot', 'any', '9am - 11am', /would go unread/],
  ['earliest,latest', '7:00,18:00', '13,14:30', /"13" under "earliest" could be a time of day/],
  ['earliest,latest', '0700,1800', '0915,1100', /could be a time of day/],
  ['earliest,latest', '7,18', '9,11', /could be a time of day/],
  ['earliest,latest', '20:00,6:00', ',', /next day is 30:00/],
])('times that could be misread are refused: %s with %s and %s', (headers, first, second, cause) => {
  expect(() => visits(headers, first, second)).toThrow(cause);
});

test('a last row of totals is no stop, and a stop named Total is one', () => {
  const table = 'name,x,y,demand\ndepot,0,0,0\nmill,0,3,2\nfarm,4,3,1\n';
  const namesIn = (text) => parseTours(text).names;
  for (const last of ['Total,4,6,3', 'TOTAL:,,,3', '```'])
    expect(namesIn(table + last)).toEqual(['depot', 'mill', 'farm']);
  expect(namesIn(`${table}Total,4,0,3`)).toEqual(['depot', 'mill', 'farm', 'Total']);
});

test("the command prints each vehicle's stops, load and times", () => {
  const file = scratchFile(
    'stops.csv',
    'name,x,y,demand,opens,closes\ndepot,0,0,,8:00,12:00\nmill,0,30,2,8:00,8:40\nfarm,40,30,1,10:00,',
  );
  expect(tremaux(['best', 'tours', file, '--speed', '60']).stdout).toBe(
    'vehicle 0, distance 120, load 3: depot (8:00) -> mill (8:30) -> farm (10:00) -> depot (10:50)\ncost: 120\n',
  );
  const tooHeavy = tremaux(['best', 'tours', file, '--speed', '60', '--capacity', '1']);
  expect([tooHeavy.status, tooHeavy.stderr]).toEqual([1, expect.stringContaining('"mill"')]);
  expectRefusal(['best', 'tours', file], /--speed/);
});

describeWithCorpus('public files', () => {
  const read = (name) => parseTours(readFileSync(corpusPath('tours', name), 'utf8'));

  test.each([
    ['ulysses22.tsp', 7013],
    ['bays29.tsp', 2020],
    ['att48.tsp', 10_628],
    ['gr48.tsp', 5046],
    ['berlin52.tsp', 7542],
  ])('%s is proved at its published optimum', (name, cost) => {
    expect(best(tours(read(name)))).toMatchObject({ cost, complete: true });
  });

  test.each([
    ['a280.tsp', 2579],
    ['X-n101-k25.vrp', 27_591],
    ['C101.txt', 828.94],
    ['R101.txt', 1642.88],
    ['lc101.txt', 828.94],
  ])('%s comes within 2%% of its best known cost, and its bound stays below that', (name, known) => {
    const definition = read(name);
    const { value, cost, bound, stoppedBy } = best(tours(definition), {
      target: 1.02 * known,
      maxNodes: 300_000,
    });
    expect(stoppedBy).toBe('target');
    expect(naiveCost(definition, value)).toBeCloseTo(cost, 3);
    expect(cost).toBeGreaterThan(known - 0.01);
    expect(bound).toBeLessThan(known + 0.01);
  });
});
