// Keeps one language server running.
import { window } from 'vscode';
import type { CancellationToken, ExtensionContext, LogOutputChannel } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';
import type { MessageSignature } from 'vscode-languageclient/node';

import { findProgram, searchOptions } from './program';

const STATUS_MILLISECONDS = 5000;

class Client extends LanguageClient {
    /** A pop-up at each save of a half-written script would be too loud. */
    override handleFailedRequest<T>(
        type: MessageSignature,
        token: CancellationToken | undefined,
        error: unknown,
        defaultValue: T,
        showNotification?: boolean,
    ): T {
        if (type.method !== 'textDocument/formatting' || !(error instanceof Error))
            return super.handleFailedRequest(type, token, error, defaultValue, showNotification);
        window.setStatusBarMessage(error.message, STATUS_MILLISECONDS);
        return defaultValue;
    }
}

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
        this.client = new Client(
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
