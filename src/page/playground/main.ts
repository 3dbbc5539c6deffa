// The playground's script: the form holds the set-up, and each change records a new search.
import { byId } from '../dom.js';
import { Viewer } from '../viewer.js';
import { addEntry, keepFields, openEntry, replaceEntry } from './address.js';
import { clearSquares, fitSquaresTo, SQUARE_LISTS, toggleSquare } from './board.js';
import { Counting } from './counting.js';
import { Engine } from './engine.js';
import { acceptFiles } from './files.js';
import { type Field, fieldNamed, form, readForm, showFault } from './form.js';
import { OwnCode } from './own-code.js';
import type { Ends } from './subject.js';
import type { Reply } from './worker.js';

const TYPING_PAUSE_MS = 250;
/** After a change to one of these, the ends of a path may have to be chosen again. */
const GRAPH_FIELDS = ['problem', 'graph', 'format', 'header', 'columns', 'separator', 'names'];

const viewer = new Viewer();
const recorder = new Engine();
const counting = new Counting();
const ownCode = new OwnCode((isTyped) => change(['code'], isTyped), stop);
let typing: ReturnType<typeof setTimeout> | undefined;
let isGraphNew = false;

const isCode = (): boolean => fieldNamed('problem').value === 'code';

function settle(hasSearch: boolean): void {
  Object.assign(byId('viewer'), { inert: !hasSearch, ariaBusy: 'false' });
}

function stop(): void {
  recorder.drop();
  settle(false);
}

function adoptEnds({ vertices, from, to }: Ends): void {
  byId('vertices').replaceChildren(...vertices.map((name) => new Option(name)));
  if (!isGraphNew) return;
  isGraphNew = false;
  [fieldNamed('from').value, fieldNamed('to').value] = [from, to];
  keepFields(['from', 'to']);
  replaceEntry(readForm());
  counting.reset(readForm(), true);
}

function show(reply: Reply): void {
  if (reply.kind !== 'recording' && reply.kind !== 'fault') return;
  showFault(isCode() ? undefined : reply.fault?.message);
  if (isCode()) ownCode.finish(reply.fault);
  if (reply.kind === 'recording' && reply.ends) adoptEnds(reply.ends);
  if (reply.kind === 'recording') viewer.load(reply.recording);
  settle(reply.kind === 'recording');
}

/** Drops the old search at once, and records the new one when typing has paused. */
function restart(isTyped: boolean, writeEntry: () => void): void {
  const setup = readForm();
  const mayRun = !isCode() || ownCode.mayRun;
  if (isCode()) ownCode.open(isTyped);
  counting.reset(setup, mayRun);
  recorder.drop();
  byId('viewer').ariaBusy = 'true';
  clearTimeout(typing);
  const record = (): void => {
    writeEntry();
    if (mayRun)
      recorder.ask({ kind: 'record', setup, purpose: isGraphNew ? 'record a new graph' : 'record' }, show);
    else settle(false);
  };
  if (isTyped) typing = setTimeout(record, TYPING_PAUSE_MS);
  else record();
}

function change(names: readonly string[], isTyped = false): void {
  if (GRAPH_FIELDS.includes(names[0])) isGraphNew = true;
  if (names[0] === 'from' || names[0] === 'to') isGraphNew = false;
  if (isCode()) showFault(undefined);
  keepFields(names);
  restart(isTyped, () => addEntry(readForm(), isTyped ? names[0] : undefined));
}

function open(): void {
  const fault = openEntry();
  isGraphNew = false;
  showFault(fault);
  if (!fault) {
    restart(false, () => replaceEntry(readForm()));
    return;
  }
  counting.reset(readForm(), false);
  stop();
}

function editByClick(event: MouseEvent): void {
  const problem = fieldNamed('problem').value;
  const vertex = (event.target as Element).closest<SVGElement>('[data-name]')?.dataset.name;
  if (problem === 'queens' && toggleSquare(byId<HTMLSelectElement>('tool').value, event))
    change(SQUARE_LISTS);
  if (problem !== 'paths' || vertex === undefined) return;
  const end = byId<HTMLSelectElement>('end').value;
  fieldNamed(end).value = vertex;
  change([end]);
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  const { name, value } = target as Field;
  const isResize = name === 'n' && Number(value) >= 1;
  if (isResize) fitSquaresTo(Number(value));
  if (name) change([name, ...(isResize ? SQUARE_LISTS : [])], !(target instanceof HTMLSelectElement));
};
byId('clear').onclick = () => {
  clearSquares();
  change(SQUARE_LISTS);
};
byId('picture').onclick = editByClick;
viewer.onMoment = (moment) => isCode() && ownCode.follow(moment);
acceptFiles(({ name }) => change([name]));
addEventListener('popstate', open);
open();
