// Highlights by the TextMate grammar in editors/vscode, so that both editors agree.
import { HighlightStyle, StreamLanguage, type StringStream } from '@codemirror/language';
import { tags, type Tag } from '@lezer/highlight';
import { createJavaScriptRegexEngine } from '@shikijs/engine-javascript';
import { INITIAL, Registry, type IToken, type StateStack } from '@shikijs/vscode-textmate';
import rawGrammar from 'mote:grammar';

const LONGEST_HIGHLIGHTED_LINE = 2000;

/** By the start of a scope's name. The first that fits wins, and style.css colours each class. */
const styles: [scope: string, name: string, tag: Tag][] = [
    ['comment', 'comment', tags.comment],
    ['string', 'string', tags.string],
    ['constant', 'constant', tags.number],
    ['keyword.operator.mote', 'operator', tags.operator],
    ['keyword', 'keyword', tags.keyword],
    ['storage', 'storage', tags.definitionKeyword],
    ['entity.name.type', 'title', tags.className],
    ['entity.name.function', 'call', tags.function(tags.variableName)],
    ['support.type.property-name', 'setting', tags.propertyName],
    ['support.type', 'type', tags.typeName],
    ['variable.language', 'builtin', tags.standard(tags.variableName)],
    ['variable.parameter', 'builtin', tags.standard(tags.variableName)],
];

const engine = createJavaScriptRegexEngine();
const grammar = new Registry({
    onigLib: {
        createOnigScanner: (patterns) => engine.createScanner(patterns),
        createOnigString: (text) => engine.createString(text),
    },
    loadGrammar: () => rawGrammar,
}).loadGrammar(rawGrammar.scopeName);

interface State {
    stack: StateStack;
    /** Those of the current line. */
    tokens: IToken[];
    /** Of braces. */
    depth: number;
}

function readToken(stream: StringStream, state: State): string | null {
    if (stream.sol()) {
        const isShort = stream.string.length <= LONGEST_HIGHLIGHTED_LINE;
        const line = isShort ? grammar?.tokenizeLine(stream.string, state.stack) : undefined;
        state.stack = line?.ruleStack ?? state.stack;
        state.tokens = line?.tokens ?? [];
    }
    const token = state.tokens.find(({ endIndex }) => endIndex > stream.pos);
    const scope = token?.scopes.at(-1) ?? '';
    // Each brace is a token, so that the depth is known between two.
    if (scope === rawGrammar.scopeName && stream.eat(/[{}]/))
        state.depth += stream.current() === '{' ? 1 : -1;
    else if (scope === rawGrammar.scopeName) stream.next();
    else stream.pos = Math.min(token?.endIndex ?? Infinity, stream.string.length);
    return styles.find(([start]) => scope.startsWith(start))?.[1].concat('_') ?? null;
}

export const moteLanguage = StreamLanguage.define<State>({
    name: 'mote',
    startState: () => ({ stack: INITIAL, tokens: [], depth: 0 }),
    copyState: (state) => ({ ...state }),
    token: readToken,
    indent: ({ depth }, after, { unit }) =>
        Math.max(depth - Number(after.startsWith('}')), 0) * unit,
    // The underscore keeps these apart from the names that CodeMirror has its own meanings for.
    tokenTable: Object.fromEntries(styles.map(([, name, tag]) => [`${name}_`, tag])),
    languageData: {
        commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
        closeBrackets: { brackets: ['(', '[', '{', '"'] },
        indentOnInput: /^\s*\}$/,
    },
});

export const moteHighlighting = HighlightStyle.define(
    styles.map(([, name, tag]) => ({ tag, class: `mote-${name}` })),
);
