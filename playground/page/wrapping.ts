// Wraps long lines, and indents the rest of each beyond its start, so that the code keeps its shape.
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from '@codemirror/view';

/** In characters. */
const OVERHANG = 2;
const DEEPEST = 16;

function indentLines(view: EditorView): DecorationSet {
    const lines = [];
    for (let next = view.viewport.from; next <= view.viewport.to;) {
        const { from, to, text } = view.state.doc.lineAt(next);
        const indent = Math.max(text.search(/\S/), 0);
        const style = `--hang: ${Math.min(indent, DEEPEST) + OVERHANG}ch`;
        lines.push(Decoration.line({ attributes: { style } }).range(from));
        next = to + 1;
    }
    return Decoration.set(lines);
}

export const wrapping = [
    EditorView.lineWrapping,
    ViewPlugin.define(
        (view) => ({
            lines: indentLines(view),
            update({ docChanged, viewportChanged }) {
                if (docChanged || viewportChanged) this.lines = indentLines(view);
            },
        }),
        { decorations: ({ lines }) => lines },
    ),
];
