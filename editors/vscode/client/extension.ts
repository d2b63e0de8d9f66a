// What VS Code calls. manifest.json declares the commands and the settings.
import { commands, window, workspace, type ExtensionContext } from 'vscode';

import { Previews } from './preview';
import { Server } from './server';

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
    const log = window.createOutputChannel('Mote', { log: true });
    const previews = new Previews(context, log);
    server = new Server(context, log);
    context.subscriptions.push(
        log,
        previews,
        commands.registerCommand('mote.preview', () => previews.open(window.activeTextEditor)),
        commands.registerCommand('mote.restartServer', () => server?.restart()),
        // Trusting a workspace changes the settings too, if the workspace has its own.
        workspace.onDidChangeConfiguration((change) => {
            if (change.affectsConfiguration('mote')) void server?.restart();
        }),
    );
    await server.restart();
}

export async function deactivate(): Promise<void> {
    await server?.stop();
}
