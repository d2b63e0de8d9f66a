// Finds the `mote` program, and runs it. No shell ever sees its arguments.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { commands, window, workspace, type ExtensionContext } from 'vscode';

const SETTING = 'mote.path';

function inWorkspace(path: string): string {
    return resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? '', path);
}

/** The options that give any subcommand the user's search paths. */
export function searchOptions(): string[] {
    const folders = workspace.getConfiguration().get<string[]>('mote.searchPaths', []);
    return folders.map((folder) => `--path=${inWorkspace(folder)}`);
}

function pathOfProgram(context: ExtensionContext): string {
    const chosen = workspace.getConfiguration().get<string>(SETTING);
    if (!chosen) return context.asAbsolutePath('bin/mote');
    return chosen.includes('/') ? inWorkspace(chosen) : chosen;
}

/** Gives what the program printed, and rejects if it failed. */
export async function outputOf(program: string, ...words: string[]): Promise<string> {
    return (await promisify(execFile)(program, words, { timeout: 20_000 })).stdout;
}

async function reportUnusable(program: string, error: unknown): Promise<void> {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    const reason = code === 'ENOENT' ? 'there is no such program' : stderr?.trim() || message;
    const choice = await window.showErrorMessage(
        `Cannot run ${program}: ${reason}. Install Mote, and set "${SETTING}" to its program.`,
        'Open Settings',
    );
    if (choice) await commands.executeCommand('workbench.action.openSettings', SETTING);
}

/** A program that runs and has that subcommand. If there is none, the user has been told why. */
export async function findProgram(
    context: ExtensionContext,
    subcommand: string,
): Promise<string | undefined> {
    const program = pathOfProgram(context);
    try {
        await outputOf(program, subcommand, '--help');
        return program;
    } catch (error) {
        void reportUnusable(program, error);
        return undefined;
    }
}
