// The playground's script: the form holds the set-up, and each change records a new search.
import { byId } from '../dom.js';
import { Viewer } from '../viewer.js';
import { Asking } from './asking.js';
import { clearSquares, fitSquaresTo, forgetSquaresOffBoard, toggleSquare } from './board.js';
import { Engine } from './engine.js';
import { acceptFiles } from './files.js';
import { type Field, fieldNamed, forgetReading, form, readForm, showFault } from './form.js';
import { adopt, closeEntry, keep, openEntry, replaceEntry, store } from './keeping.js';
import { OwnCode } from './own-code.js';
import type { Edit, Ends } from './subject.js';
import type { Reply } from './worker.js';

const TYPING_PAUSE_MS = 250;
/** After a change to one of these, the ends of a path may have to be chosen again. */
const GRAPH_FIELDS = ['problem', 'graph', 'format', 'header', 'columns', 'separator', 'names'];
/** What the visitor wants of these is a solution, so one is found at once. */
const ANSWERED_AT_ONCE = ['code', 'tours'];

const viewer = new Viewer();
const recorder = new Engine();
const asking = new Asking(() => {
  if (asking.isBusy) closeEntry();
  offerStop();
});
const ownCode = new OwnCode((edit) => change('code', edit), stop);
let typing: ReturnType<typeof setTimeout> | undefined;
let isGraphNew = false;
/** Whether the edit that is under way replaces all the text of its field. */
let replacesAll = false;

const isCode = (): boolean => fieldNamed('problem').value === 'code';

function offerStop(): void {
  byId<HTMLButtonElement>('stop').disabled = !recorder.isBusy && !asking.isBusy;
}

function settle(hasSearch: boolean): void {
  Object.assign(byId('viewer'), { inert: !hasSearch, ariaBusy: 'false' });
  offerStop();
}

function stop(): void {
  if (asking.isBusy) asking.cancel();
  if (!recorder.isBusy) return;
  recorder.drop();
  settle(false);
}

function adoptEnds({ vertices, from, to }: Ends): void {
  byId('vertices').replaceChildren(...vertices.map((name) => new Option(name)));
  if (!isGraphNew) return;
  isGraphNew = false;
  [fieldNamed('from').value, fieldNamed('to').value] = [from, to];
  replaceEntry();
  store();
}

function show(reply: Reply): void {
  if (reply.kind !== 'recording' && reply.kind !== 'fault') return;
  showFault(isCode() ? undefined : reply.fault);
  if (isCode()) ownCode.finish(reply.fault);
  if (reply.kind === 'recording' && reply.ends) adoptEnds(reply.ends);
  if (reply.kind === 'recording') viewer.load(reply.recording);
  settle(reply.kind === 'recording');
}

/** Drops the old search at once, and records the new one when typing has paused. */
function restart(isTyped: boolean): void {
  const inquiry = { setup: readForm(), isGraphNew };
  const mayRun = !isCode() || ownCode.mayRun;
  if (isCode()) ownCode.open(isTyped);
  recorder.drop();
  asking.reset(inquiry, mayRun);
  byId('viewer').ariaBusy = 'true';
  clearTimeout(typing);
  function record(): void {
    // A browser ignores changes to the history that come too quickly.
    replaceEntry();
    if (!mayRun) {
      settle(false);
      return;
    }
    recorder.ask({ kind: 'record', ...inquiry }, show);
    if (ANSWERED_AT_ONCE.includes(inquiry.setup.problem) && !asking.isBusy) asking.start();
    offerStop();
  }
  if (isTyped) typing = setTimeout(record, TYPING_PAUSE_MS);
  else record();
}

function change(name: string, edit: Edit = 'chosen'): void {
  if (GRAPH_FIELDS.includes(name)) isGraphNew = true;
  if (name === 'from' || name === 'to') isGraphNew = false;
  if (name !== 'n') forgetSquaresOffBoard();
  if (edit !== 'chosen' && fieldNamed(name) instanceof HTMLTextAreaElement) adopt();
  if (isCode()) showFault(undefined);
  keep(edit === 'typed' ? name : undefined);
  restart(edit !== 'chosen');
}

function open(): void {
  const fault = openEntry();
  isGraphNew = false;
  forgetSquaresOffBoard();
  showFault(fault);
  if (!fault) {
    restart(false);
    return;
  }
  recorder.drop();
  asking.reset({ setup: readForm(), isGraphNew }, false);
  settle(false);
}

function editByClick(event: MouseEvent): void {
  const problem = fieldNamed('problem').value;
  const vertex = (event.target as Element).closest<SVGElement>('[data-name]')?.dataset.name;
  if (problem === 'queens' && toggleSquare(byId<HTMLSelectElement>('tool').value, event)) change('placed');
  if (problem !== 'paths' || vertex === undefined) return;
  const end = byId<HTMLSelectElement>('end').value;
  fieldNamed(end).value = vertex;
  change(end);
}

form.onsubmit = (event) => event.preventDefault();
form.onbeforeinput = ({ target }) => {
  const isText = target instanceof HTMLTextAreaElement;
  replacesAll =
    isText &&
    `${target.value.slice(0, target.selectionStart)}${target.value.slice(target.selectionEnd)}`.trim() === '';
};
form.oninput = (event) => {
  const { name, value } = event.target as Field;
  const isLarge = replacesAll || /Paste|Drop|Cut/.test((event as InputEvent).inputType);
  if (name === 'n' && Number(value) >= 1) fitSquaresTo(Number(value));
  if (replacesAll) forgetReading();
  replacesAll = false;
  if (name) change(name, event.target instanceof HTMLSelectElement ? 'chosen' : isLarge ? 'pasted' : 'typed');
};
byId('clear').onclick = () => {
  clearSquares();
  change('placed');
};
byId('picture').onclick = editByClick;
viewer.onMoment = (moment) => isCode() && ownCode.follow(moment);
acceptFiles(({ name }) => {
  forgetReading();
  change(name, 'pasted');
});
addEventListener('popstate', open);
open();
