// Keeps one language server running.
import type { ExtensionContext, LogOutputChannel } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

import { findProgram, searchOptions } from './program';

export class Server {
    private client: LanguageClient | undefined;
    /** Each start or stop waits for the one before, as a setting may change during either. */
    private work = Promise.resolve();

    constructor(
        private readonly context: ExtensionContext,
        private readonly log: LogOutputChannel,
    ) {}

    restart(): Promise<void> {
        void this.stop();
        return this.enqueue(() => this.start());
    }

    stop(): Promise<void> {
        return this.enqueue(async () => {
            const client = this.client;
            this.client = undefined;
            await client?.dispose();
        });
    }

    private enqueue(step: () => Promise<void>): Promise<void> {
        this.work = this.work.then(step).catch((error: unknown) => {
            this.log.error(String(error));
        });
        return this.work;
    }

    private async start(): Promise<void> {
        const command = await findProgram(this.context, 'lsp');
        if (!command) return;
        this.client = new LanguageClient(
            'mote',
            'Mote',
            { command, args: ['lsp', ...searchOptions()] },
            {
                documentSelector: ['file', 'untitled'].map((scheme) => ({
                    scheme,
                    language: 'mote',
                })),
                outputChannel: this.log,
            },
        );
        await this.client.start();
    }
}
