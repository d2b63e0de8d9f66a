// Opens `mote preview` on the script that is being edited.
import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import {
    commands,
    window,
    workspace,
    type DocumentSymbol,
    type ExtensionContext,
    type LogOutputChannel,
    type TextEditor,
} from 'vscode';

import { findProgram, outputOf, searchOptions } from './program';

/** The outline also names types, images and abstract systems, so the program has the last word. */
async function systemAtCursor(program: string, editor: TextEditor): Promise<string | undefined> {
    const { uri } = editor.document;
    const outline = await commands.executeCommand<DocumentSymbol[] | undefined>(
        'vscode.executeDocumentSymbolProvider',
        uri,
    );
    const name = outline?.find(({ range }) => range.contains(editor.selection.active))?.name;
    const systems = await outputOf(program, 'list', uri.fsPath, ...searchOptions()).catch(() => '');
    return name && systems.split('\n').includes(name) ? name : undefined;
}

/** One window for each script. A window reloads its script whenever that is saved. */
export class Previews {
    private readonly windows = new Map<string, ChildProcess>();

    constructor(
        private readonly context: ExtensionContext,
        private readonly log: LogOutputChannel,
    ) {}

    async open(editor: TextEditor | undefined): Promise<void> {
        if (!workspace.isTrusted) {
            void window.showErrorMessage('The preview runs only in a trusted workspace.');
            return;
        }
        if (editor?.document.languageId !== 'mote' || editor.document.uri.scheme !== 'file') {
            void window.showErrorMessage(
                'The preview needs a Mote script that is saved in a file.',
            );
            return;
        }
        const program = await findProgram(this.context, 'preview');
        if (!program || (editor.document.isDirty && !(await editor.document.save()))) return;
        this.start(program, editor.document.uri.fsPath, await systemAtCursor(program, editor));
    }

    dispose(): void {
        for (const preview of this.windows.values()) preview.kill();
    }

    private start(program: string, path: string, system: string | undefined): void {
        this.windows.get(path)?.kill();
        const words = [
            'preview',
            path,
            ...searchOptions(),
            ...(system ? [`--system=${system}`] : []),
        ];
        const preview = spawn(program, words, { stdio: ['ignore', 'ignore', 'pipe'] });
        this.windows.set(path, preview);

        let lastError = 'see the output of Mote';
        createInterface(preview.stderr).on('line', (line) => {
            this.log.info(line);
            lastError = /(?<=error: ).+/.exec(line)?.[0] ?? lastError;
        });
        preview.on('error', (error) => (lastError = error.message));
        preview.on('close', (status) => {
            if (this.windows.get(path) === preview) this.windows.delete(path);
            if (status !== 0 && !preview.killed)
                void window.showErrorMessage(`The preview failed: ${lastError}`);
        });
    }
}
