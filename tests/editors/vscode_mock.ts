// As much of VS Code as the extension and its language client need. What is not written out here
// accepts any call and does nothing.
import { pathToFileURL } from 'node:url';

type Callback = (...values: unknown[]) => unknown;

/** Stands for any function, class, event or object. */
function anything(): object {
    return new Proxy(function () {}, {
        get: (target, name) =>
            name === 'prototype'
                ? (target.prototype as object)
                : name === 'then' || typeof name === 'symbol'
                  ? undefined
                  : anything(),
        apply: anything,
    });
}

function withRest<T extends object>(known: T): T {
    return new Proxy(known, {
        get: (target, name) => (name in target ? target[name as keyof T] : anything()),
    });
}

class Position {
    constructor(
        readonly line: number,
        readonly character: number,
    ) {}
}

class Range {
    readonly start: Position;
    readonly end: Position;
    constructor(...[a, b, c, d]: [number, number, number, number]) {
        this.start = new Position(a, b);
        this.end = new Position(c, d);
    }
    contains({ line }: Position): boolean {
        return this.start.line <= line && line <= this.end.line;
    }
}

class EventEmitter {
    private readonly listeners = new Set<Callback>();
    event = (listener: Callback) => {
        this.listeners.add(listener);
        return { dispose: () => this.listeners.delete(listener) };
    };
    fire(value: unknown): void {
        for (const listener of this.listeners) listener(value);
    }
    dispose(): void {
        this.listeners.clear();
    }
}

class CancellationTokenSource {
    token = withRest({ isCancellationRequested: false });
    cancel(): void {
        this.token.isCancellationRequested = true;
    }
}

/** A class whose constructor keeps its arguments under these names. */
function record(...names: string[]): unknown {
    return function (this: Record<string, unknown>, ...values: unknown[]) {
        names.forEach((name, i) => (this[name] = values[i]));
    };
}

/** An editor with one script open, whose text is not yet saved. */
export function mockEditor(path: string, text: string) {
    const uri = { scheme: 'file', fsPath: path, toString: () => pathToFileURL(path).href };
    const document = {
        uri,
        languageId: 'mote',
        version: 1,
        isDirty: true,
        getText: () => text,
        save: () => !(document.isDirty = false),
    };
    const state = {
        document,
        settings: {} as Record<string, unknown>,
        selection: { active: new Position(0, 0) },
        configurationChanges: new EventEmitter(),
        errors: [] as string[],
        diagnostics: [] as { message: string; range: Range }[],
        commands: new Map<string, Callback>(),
        providers: new Map<string, Callback>(),
        /** Asks the language client, as VS Code would: ask('provideHover', position). */
        ask: (method: string, ...values: unknown[]) =>
            state.providers.get(method)?.(document, ...values, new CancellationTokenSource().token),
    };
    const register = (_: unknown, provider: Record<string, Callback>) => {
        for (const [name, method] of Object.entries(provider)) state.providers.set(name, method);
        return anything();
    };
    const textEditor = { document, selection: state.selection };
    const known = {
        version: '1.91.0',
        Position,
        Range,
        EventEmitter,
        CancellationTokenSource,
        Diagnostic: record('range', 'message', 'severity'),
        DocumentSymbol: record('name', 'detail', 'kind', 'range'),
        TextEdit: record('range', 'newText'),
        Uri: withRest({ parse: (text: string) => ({ toString: () => text }) }),
        env: { appName: 'mock', language: 'en' },
        commands: {
            registerCommand: (name: string, run: Callback) => {
                state.commands.set(name, run);
                return anything();
            },
            executeCommand: (name: string) =>
                name === 'vscode.executeDocumentSymbolProvider'
                    ? state.ask('provideDocumentSymbols')
                    : undefined,
        },
        languages: withRest({
            match: () => 1,
            createDiagnosticCollection: () =>
                withRest({
                    set: (_: unknown, list?: typeof state.diagnostics) =>
                        (state.diagnostics = list ?? []),
                }),
            registerDocumentFormattingEditProvider: register,
            registerDocumentSymbolProvider: register,
        }),
        window: withRest({
            activeTextEditor: textEditor,
            visibleTextEditors: [textEditor],
            tabGroups: withRest({ all: [] }),
            showErrorMessage: (message: string) => {
                state.errors.push(message);
                return Promise.resolve(undefined);
            },
        }),
        workspace: withRest({
            isTrusted: true,
            textDocuments: [document],
            notebookDocuments: [],
            workspaceFolders: undefined,
            rootPath: undefined,
            onDidChangeConfiguration: state.configurationChanges.event,
            getConfiguration: () => ({
                get: (name: string, otherwise: unknown) => state.settings[name] ?? otherwise,
            }),
        }),
    };
    return Object.assign(state, { vscode: withRest(known) });
}
