import { bindControls, changeSpeed, followTheme } from './controls.js';
import { byId, html, setText, svg } from './dom.js';
import { narrate } from './narration.js';
import { chartDepths, sumOf, triedIn } from './panels/depths.js';
import { showGrowth } from './panels/growth.js';
import { listSolutions } from './panels/solutions.js';
import { pictureOf } from './pictures/index.js';
import { Player } from './player.js';
import type { Recording } from './recording.js';
import { digits } from './text.js';
import { type Moment, type SearchNode, type Tally, Timeline } from './timeline.js';
import { GLYPHS, type Glyph } from './tree/glyphs.js';
import { TreeView } from './tree/view.js';

const ZOOM_STEP = 1.6;

function legendItem(glyph: string): HTMLElement {
  const { name, shape } = GLYPHS[glyph as Glyph];
  return html(
    'li',
    {},
    svg(
      'svg',
      { viewBox: '-10 -10 20 20', 'aria-hidden': 'true' },
      svg('path', { d: shape, fill: `var(--${glyph})` }),
    ),
    name,
  );
}

function showCounters(suffix: string, prefix: string, tally: Tally, solutions: number): void {
  const figures = { tried: triedIn(tally), ...tally, solved: solutions };
  for (const [name, figure] of Object.entries(figures)) setText(byId(name + suffix), prefix + digits(figure));
}

function showHeading({ title, notes, cut }: Recording): void {
  document.title = `${title} · Tremaux`;
  setText(byId('title'), title);
  const lines = cut ? [`The steps here are only the start of the search: ${cut}.`, ...notes] : notes;
  byId('notes').replaceChildren(...lines.map((line) => html('li', {}, line)));
}

/** Fills the page from a recording, and keeps all its parts at one moment. */
export class Viewer {
  /** Is told of each moment that is shown. */
  onMoment: (moment: Moment) => void = () => {};
  private readonly player = new Player(() => this.update());
  private update: () => void = () => {};
  private timeline: Timeline | undefined;
  private tree: TreeView | undefined;
  private isScrubbing = false;

  constructor() {
    const { player } = this;
    const solvedAt = (
      passes: (node: SearchNode) => boolean,
      method: 'find' | 'findLast',
    ): number | undefined => this.timeline?.solved[method](passes)?.solvedAt;
    bindControls({
      first: () => player.goTo(0),
      'previous-solution': () =>
        player.goTo(solvedAt((node) => node.solvedAt < player.time, 'findLast') ?? 0),
      back: () => player.goTo(player.time - 1),
      play: () => player.toggle(),
      forward: () => player.goTo(player.time + 1),
      'next-solution': () => player.goTo(solvedAt((node) => node.solvedAt > player.time, 'find') ?? Infinity),
      last: () => player.goTo(Infinity),
      slower: () => changeSpeed(-1),
      faster: () => changeSpeed(1),
      'zoom-out': () => this.tree?.zoomBy(1 / ZOOM_STEP),
      'zoom-in': () => this.tree?.zoomBy(ZOOM_STEP),
      whole: () => this.tree?.toggleWhole(),
      fold: () => this.tree?.fold(),
      theme: followTheme(() => this.update()),
    });
    const scrubber = byId<HTMLInputElement>('scrubber');
    scrubber.oninput = scrubber.onchange = ({ type }) => {
      this.isScrubbing = type === 'input';
      player.goTo(scrubber.valueAsNumber);
    };
    byId('legend').append(...Object.keys(GLYPHS).map(legendItem));
    new ResizeObserver(() => {
      this.tree?.resize();
      this.update();
    }).observe(byId('tree'));
  }

  load(recording: Recording): void {
    const { player } = this;
    const goTo = (time: number): void => player.goTo(time);
    const timeline = new Timeline(recording);
    const picture = pictureOf(recording, timeline.root);
    const scrubber = byId<HTMLInputElement>('scrubber');
    showHeading(recording);
    showCounters(
      '-total',
      recording.cut ? 'of the first ' : 'of ',
      sumOf(timeline.totals),
      timeline.solved.length,
    );
    showGrowth(recording.growth);
    byId('picture').replaceChildren(picture.element);
    byId('caption').replaceChildren(picture.caption, ...(picture.legend ?? []));
    scrubber.max = String(timeline.end);
    const panels = [chartDepths(timeline.totals), listSolutions(timeline.solved, recording, goTo)];
    const tree = new TreeView(byId('tree'), timeline.at(0), goTo, (isFolded) =>
      setText(byId('fold'), isFolded ? 'Unfold' : 'Fold'),
    );
    [this.timeline, this.tree] = [timeline, tree];

    this.update = () => {
      const { time, isPlaying } = player;
      const moment = timeline.at(time);
      tree.show(moment);
      picture.draw(moment);
      for (const panel of panels) panel(moment, isPlaying || this.isScrubbing);
      showCounters('', '', sumOf(moment.tallies), moment.solutions);
      // A screen reader could not keep up with play.
      Object.assign(byId('sentence'), { className: moment.type, ariaLive: isPlaying ? 'off' : 'polite' });
      setText(byId('sentence'), narrate(picture, moment, recording));
      setText(byId('play'), isPlaying ? 'Pause' : 'Play');
      setText(byId('time'), `Step ${digits(time)} of ${digits(timeline.end)}`);
      scrubber.value = String(time);
      this.onMoment(moment);
    };
    player.load(timeline.end);
  }
}
