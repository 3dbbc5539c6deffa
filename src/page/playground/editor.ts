import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type ChangeSet, Compartment } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** The colors are the page's, and so follow its theme. */
const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--folded)' },
  { tag: [tags.string, tags.number, tags.bool], color: 'var(--path)' },
  { tag: tags.comment, color: 'var(--soft)' },
]);

const marked = (color: string): Record<string, string> => ({
  backgroundColor: `color-mix(in srgb, var(--${color}) 10%, transparent)`,
  boxShadow: `inset 4px 0 var(--${color})`,
});

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '0.9rem' },
  '.cm-content': { caretColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--ground)', color: 'var(--soft)' },
  '.chosen': marked('path'),
  '.failed': marked('pruned'),
});

/** A change of more characters than this was not typed. */
const MOST_TYPED = 20;

function isLarge(changes: ChangeSet): boolean {
  let size = 0;
  changes.iterChangedRanges((from, to, newFrom, newTo) => {
    size += to - from + newTo - newFrom;
  });
  return size > MOST_TYPED;
}

export type LineMark = 'chosen' | 'failed';

export class Editor {
  private readonly view: EditorView;
  private readonly mark = new Compartment();
  private isFilling = false;

  constructor(host: HTMLElement, onEdit: (text: string, isLarge: boolean) => void, onRun: () => void) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    // In a shadow root CodeMirror needs no style element, which the page's security policy would refuse.
    const root = host.attachShadow({ mode: 'open' });
    this.view = new EditorView({
      root,
      parent: root,
      extensions: [
        lineNumbers(),
        EditorView.lineWrapping,
        history(),
        indentOnInput(),
        bracketMatching(),
        typescriptLanguage,
        syntaxHighlighting(COLORS),
        THEME,
        keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'Your code', tabindex: '0' }),
        EditorView.updateListener.of(
          ({ docChanged, state, changes }) =>
            docChanged && !this.isFilling && onEdit(String(state.doc), isLarge(changes)),
        ),
        this.mark.of([]),
      ],
    });
  }

  /** The change can be undone, so that choosing an example loses nothing. */
  fill(text: string): void {
    const { doc } = this.view.state;
    if (String(doc) === text) return;
    this.isFilling = true;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      effects: this.mark.reconfigure([]),
    });
    this.isFilling = false;
  }

  /** Marks one line, or none, and scrolls the editor to it without moving the page. */
  markLine(line: number | undefined, kind: LineMark = 'chosen'): void {
    const { view } = this;
    const start = line && line <= view.state.doc.lines ? view.state.doc.line(line).from : undefined;
    const marks = start === undefined ? [] : [Decoration.line({ class: kind }).range(start)];
    view.dispatch({ effects: this.mark.reconfigure(EditorView.decorations.of(Decoration.set(marks))) });
    if (start === undefined) return;
    const { top, bottom } = view.lineBlockAt(start);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - clientHeight / 2;
  }
}
