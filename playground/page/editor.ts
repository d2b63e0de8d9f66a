// The script, and beside it, to read, the files that it uses.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import {
    bracketMatching,
    indentOnInput,
    indentUnit,
    syntaxHighlighting,
} from '@codemirror/language';
import { lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import {
    drawSelection,
    EditorView,
    highlightActiveLine,
    highlightActiveLineGutter,
    highlightSpecialChars,
    keymap,
    lineNumbers,
} from '@codemirror/view';
import { SCRIPT_FILE, type Problem, type TextFile } from '../protocol';
import { create, find } from './dom';
import { moteHighlighting, moteLanguage } from './language';
import { wrapping } from './wrapping';

const BYTE_ORDER_MARK = '\ufeff';

const common: Extension = [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection(),
    wrapping,
    bracketMatching(),
    search({ top: true }),
    moteLanguage,
    syntaxHighlighting(moteHighlighting),
    indentUnit.of('    '),
    keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.darkTheme.of(true),
    // The page takes dropped files, which CodeMirror would paste in as text.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];

/** The compiler counts characters, all but a byte-order mark, and the editor UTF-16 units. */
function rangeOf(document: Text, { line, column, length }: Problem): { from: number; to: number } {
    const { from, text } = document.line(Math.min(Math.max(line, 1), document.lines));
    const offsets: number[] = [];
    let offset = 0;
    for (const character of text) {
        if (character !== BYTE_ORDER_MARK) offsets.push(offset);
        offset += character.length;
    }
    const at = (index: number) => from + (offsets[index] ?? text.length);
    return { from: at(column - 1), to: at(column - 1 + length) };
}

export function describe({ message, hint }: Problem): HTMLElement {
    const element = create('span', { className: 'description' }, message);
    if (hint) element.append(' ', create('span', { className: 'hint' }, hint));
    return element;
}

function underline(view: EditorView, file: string, problems: Problem[]): void {
    const diagnostics = problems
        .filter((problem) => problem.file === file && problem.line > 0)
        .map((problem): Diagnostic => ({
            ...rangeOf(view.state.doc, problem),
            severity: problem.severity === 'note' ? 'info' : problem.severity,
            message: problem.message,
            renderMessage: () => describe(problem),
        }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** The list of problems takes its room from the editor, and must not cover the line being typed. */
function keepCursorInView(view: EditorView): void {
    let oldHeight = 0;
    new ResizeObserver(() => {
        const { top, height } = view.scrollDOM.getBoundingClientRect();
        const { head } = view.state.selection.main;
        const cursor = view.hasFocus ? view.coordsAtPos(head) : null;
        if (cursor && cursor.bottom > top + height && cursor.top < top + oldHeight)
            view.dispatch({ effects: EditorView.scrollIntoView(head) });
        oldHeight = height;
    }).observe(view.scrollDOM);
}

export class Editor {
    private readonly scriptPane = find('script', HTMLElement);
    private readonly importPane = find('import', HTMLElement);
    private readonly script = new EditorView({ parent: this.scriptPane });
    private readonly reader = new EditorView({ parent: this.importPane });
    private imports: TextFile[] = [];
    private problems: Problem[] = [];
    private shown = SCRIPT_FILE;

    constructor(
        private readonly onEdit: (text: string) => void,
        private readonly onRun: () => void,
    ) {
        keepCursorInView(this.script);
    }

    get text(): string {
        return this.script.state.doc.toString();
    }

    open(text: string): void {
        const run = () => {
            this.onRun();
            return true;
        };
        const extensions = [
            keymap.of([
                { key: 'Mod-Enter', run },
                ...closeBracketsKeymap,
                ...historyKeymap,
                indentWithTab,
            ]),
            common,
            history(),
            closeBrackets(),
            indentOnInput(),
            EditorView.contentAttributes.of({ 'aria-label': 'Script' }),
            EditorView.updateListener.of(({ docChanged }) => {
                if (docChanged) this.onEdit(this.text);
            }),
        ];
        this.script.setState(EditorState.create({ doc: text, extensions }));
        this.script.scrollDOM.scrollTo(0, 0);
        this.imports = this.problems = [];
        this.showFile(SCRIPT_FILE);
    }

    /** The problems must be those of the text as it now is. */
    annotate(problems: Problem[], imports: TextFile[]): void {
        this.problems = problems;
        this.imports = imports;
        underline(this.script, SCRIPT_FILE, problems);
        this.showFile(this.shown);
    }

    reveal(problem: Problem): void {
        const view = this.showFile(problem.file);
        if (this.shown === problem.file && problem.line > 0) {
            const { from, to } = rangeOf(view.state.doc, problem);
            const effects = EditorView.scrollIntoView(from, { y: 'center' });
            view.dispatch({ selection: { anchor: from, head: to }, effects });
        }
        view.focus();
    }

    insert(text: string): void {
        this.showFile(SCRIPT_FILE).dispatch(this.script.state.replaceSelection(text), {
            scrollIntoView: true,
        });
        this.script.focus();
    }

    private showFile(name: string): EditorView {
        const file = this.imports.find((candidate) => candidate.name === name);
        if (file && file.name !== this.shown) {
            const label = EditorView.contentAttributes.of({ 'aria-label': file.name });
            const extensions = [common, label, EditorState.readOnly.of(true)];
            this.reader.setState(EditorState.create({ doc: file.text, extensions }));
        }
        if (file) underline(this.reader, file.name, this.problems);
        this.shown = file?.name ?? SCRIPT_FILE;
        this.scriptPane.hidden = file !== undefined;
        this.importPane.hidden = file === undefined;
        const names = [SCRIPT_FILE, ...this.imports.map((each) => each.name)];
        find('files', HTMLElement).replaceChildren(...names.map((each) => this.createTab(each)));
        return file ? this.reader : this.script;
    }

    private createTab(name: string): HTMLElement {
        const tab = create('button', { ariaPressed: String(name === this.shown) }, name);
        if (name !== SCRIPT_FILE) tab.append(create('small', {}, 'read only'));
        tab.addEventListener('click', () => this.showFile(name));
        return tab;
    }
}
