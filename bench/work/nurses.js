// Tim Curtois's nurse rosters (Curtois and Qu, 2014), as a user would model them.
import { readFileSync } from 'node:fs';
import { Model } from 'tremaux';
import { range } from './random.js';

/** Shift 0 is a day off. */
export function data({ file }) {
  const sections = {};
  let rows;
  for (const line of readFileSync(file, 'utf8').split(/\r?\n/)) {
    if (line.startsWith('SECTION_')) rows = sections[line.slice(8).trim()] = [];
    else if (/^\w/.test(line)) rows.push(line.split(','));
  }
  const shiftOf = (name) => 1 + sections.SHIFTS.findIndex(([own]) => own === name);
  const nurseOf = (name) => sections.STAFF.findIndex(([own]) => own === name);
  const wishes = (list) =>
    list.map(([nurse, day, shift, price]) => [nurseOf(nurse), +day, shiftOf(shift), +price]);
  return {
    days: +sections.HORIZON[0][0],
    minutes: [0, ...sections.SHIFTS.map(([, minutes]) => +minutes)],
    banned: sections.SHIFTS.flatMap(([own, , next]) =>
      next
        .split('|')
        .filter(Boolean)
        .map((name) => [shiftOf(own), shiftOf(name)]),
    ),
    staff: sections.STAFF.map(([name, most, ...limits]) => ({
      mostShifts: most.split('|').map((part) => [shiftOf(part.split('=')[0]), +part.split('=')[1]]),
      limits: limits.map(Number),
      daysOff:
        sections.DAYS_OFF.find(([own]) => own === name)
          ?.slice(1)
          .map(Number) ?? [],
    })),
    wanted: wishes(sections.SHIFT_ON_REQUESTS),
    unwanted: wishes(sections.SHIFT_OFF_REQUESTS),
    cover: sections.COVER.map(([day, shift, ...numbers]) => [+day, shiftOf(shift), ...numbers.map(Number)]),
  };
}

export default function (params) {
  const { days, minutes, banned, staff, wanted, unwanted, cover } = data(params);
  return new Model((m) => {
    const rota = m.grid(staff.length, days, () => m.choice(range(minutes.length)));
    for (const [nurse, { mostShifts, limits, daysOff }] of staff.entries()) {
      const [mostMinutes, leastMinutes, longestRun, shortestRun, shortestRest, mostWeekends] = limits;
      const own = rota[nurse];
      const works = own.map((shift) => shift.ne(0));
      for (const [shift, most] of mostShifts) m.require(m.count(own, shift).le(most));
      m.require(
        m.sum(own.map((shift) => shift.map((value) => minutes[value]))).between(leastMinutes, mostMinutes),
      );
      m.runs(works, true, { max: longestRun });
      // Runs at the ends of the horizon may be shorter.
      for (const [flags, shortest] of [
        [works, shortestRun],
        [own.map((shift) => shift.eq(0)), shortestRest],
      ])
        for (let day = 1; day < days; day++)
          for (const later of flags.slice(day + 1, day + shortest))
            m.require(flags[day].minus(flags[day - 1]).le(later));
      m.require(
        m.sum(range(days / 7).map((week) => works[7 * week + 5].or(works[7 * week + 6]))).le(mostWeekends),
      );
      for (let day = 1; day < days && banned.length > 0; day++) m.forbidden([own[day - 1], own[day]], banned);
      for (const day of daysOff) m.require(own[day].eq(0));
    }
    const prices = [
      ...wanted.map(([nurse, day, shift, price]) => rota[nurse][day].ne(shift).times(price)),
      ...unwanted.map(([nurse, day, shift, price]) => rota[nurse][day].eq(shift).times(price)),
      ...cover.flatMap(([day, shift, needed, underPrice, overPrice]) => {
        const excess = m
          .count(
            rota.map((own) => own[day]),
            shift,
          )
          .minus(needed);
        return [m.max([0, excess.times(-1)]).times(underPrice), m.max([0, excess]).times(overPrice)];
      }),
    ];
    m.minimize(m.sum(prices));
    return rota;
  });
}
