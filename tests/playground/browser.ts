// A web server on loopback, Chromium, and the playground in a tab of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { after, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { deflateSync } from 'node:zlib';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { SITE } from './folders';
import { colourAt, readPicture, type Picture } from './picture';

const PATIENCE = 120_000;
const FOLDER = '/some/folder/';

/** As little as a static server does. In particular, it does not know .wasm. */
const TYPES: Record<string, string> = {
    '.html': 'text/html',
    '.css': 'text/css',
    '.js': 'text/javascript',
    '.svg': 'image/svg+xml',
};

/** What the server was asked for, and did not have. */
const missing: string[] = [];

const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || 'index.html' : '?';
    readFile(join(SITE, name)).then(
        (content) =>
            response
                .writeHead(200, {
                    'content-type': TYPES[extname(name)] ?? 'application/octet-stream',
                })
                .end(content),
        () => {
            missing.push(pathname);
            response.writeHead(404).end();
        },
    );
});
await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
export const ADDRESS = origin + FOLDER;

const browsers: Browser[] = [];
after(async () => {
    await Promise.all(browsers.map((browser) => browser.close()));
    server.close();
});

export async function launch(...options: string[]): Promise<Browser> {
    const browser = await chromium.launch({
        executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {
            encoding: 'utf8',
        }).trim(),
        // Chromium has no WebGL if DISPLAY names a server that has gone.
        env: { ...process.env, DISPLAY: undefined },
        // Drawing the page itself on the emulated GPU would only be slower.
        args: [
            '--use-angle=swiftshader',
            '--enable-unsafe-swiftshader',
            '--disable-gpu-compositing',
            '--disable-quic',
            ...options,
        ],
    });
    browsers.push(browser);
    return browser;
}

export function linkTo(script: string | Buffer): string {
    return `#script=${deflateSync(script).toString('base64url')}`;
}

/** Tries until the assertions pass, ever less often, as trying takes the processor from the page. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
    const deadline = Date.now() + PATIENCE;
    for (let pause = 40; ; pause = Math.min(pause * 1.5, 300)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
        await sleep(pause);
    }
}

declare global {
    /** Lets a second pass for the page's watchdog. */
    var tick: () => void;
}

/** Runs in the page. On a busy machine, the watchdog would take a good script for a hung one. */
function holdWatchdog(): void {
    const start = window.setInterval.bind(window);
    Object.assign(window, {
        setInterval(action: () => void, milliseconds: number) {
            if (milliseconds !== 1000) return start(action, milliseconds);
            globalThis.tick = action;
            return 0;
        },
    });
}

export class Tab {
    /** Errors and warnings of the console, WebGL's among them, and requests to anywhere else. */
    readonly complaints: string[] = [];

    constructor(readonly page: Page) {
        page.on('pageerror', (error) => this.complaints.push(error.message));
        page.on('console', (message) => {
            const isComplaint = ['error', 'warning'].includes(message.type());
            if (isComplaint && !/GPU stall|CONTEXT_LOST/.test(message.text()))
                this.complaints.push(message.text());
        });
        page.on('request', (request) => {
            if (new URL(request.url()).origin !== origin) this.complaints.push(request.url());
        });
    }

    /** Waits for a first picture, of a script that compiles. */
    async open(fragment = ''): Promise<void> {
        await this.page.goto(ADDRESS + fragment);
        await this.expect('#status', /No problems/);
        await this.expect('#figures', /particle/);
    }

    /** Playwright's own waits look only twice a second, which would add half a minute in all. */
    async expect(selector: string, text: RegExp | string): Promise<void> {
        const matches = this.page.locator(selector, { hasText: text }).first();
        await eventually(async () => {
            assert.ok(await matches.isVisible(), `${selector} does not show ${String(text)}`);
        });
    }

    /** Gives a function that lists each text that the element has had since, however briefly. */
    async watch(selector: string): Promise<() => Promise<string[]>> {
        const texts = await this.page.locator(selector).evaluateHandle((element) => {
            const seen: string[] = [];
            new MutationObserver(() => seen.push(element.textContent)).observe(element, {
                childList: true,
            });
            return seen;
        });
        return () => texts.jsonValue();
    }

    async press(name: string): Promise<void> {
        await this.page.getByRole('button', { name, exact: true }).click();
    }

    /** Only the lines in view are in the document. */
    async script(): Promise<string> {
        return (await this.page.locator('#script .cm-line').allTextContents()).join('\n');
    }

    replaceScript(text: string): Promise<void> {
        return this.insertAfter('Control+a', text);
    }

    append(text: string): Promise<void> {
        return this.insertAfter('Control+End', text);
    }

    private async insertAfter(keys: string, text: string): Promise<void> {
        await this.page.locator('#script .cm-content').focus();
        await this.page.keyboard.press(keys);
        await this.page.keyboard.insertText(text);
        await this.page.locator('#kind', { hasText: 'saved' }).waitFor({ state: 'attached' });
    }

    async seconds(): Promise<number> {
        return Number(/([\d.]+) s/.exec(await this.page.locator('#figures').innerText())?.[1]);
    }

    async expectColour(colour: string, x?: number, y?: number): Promise<void> {
        await eventually(async () => {
            assert.equal(colourAt(await this.picture(), x, y), colour);
        });
    }

    /** The canvas, without what floats over it. */
    async picture(): Promise<Picture> {
        const url = await this.page
            .locator('canvas')
            .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
        return readPicture(Buffer.from(url.slice(url.indexOf(',')), 'base64'));
    }
}

let shared: Promise<Browser> | undefined;

/**
 * A tab with storage of its own, which must end the test with no complaints. It asks for reduced
 * motion, so effects start paused at a known time. It has few pixels, as the processor draws them.
 */
export async function openTab(
    t: TestContext,
    options: BrowserContextOptions = {},
    browser?: Browser,
): Promise<Tab> {
    const context = await (browser ?? (await (shared ??= launch()))).newContext({
        viewport: { width: 780, height: 540 },
        deviceScaleFactor: 0.25,
        reducedMotion: 'reduce',
        ...options,
    });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(holdWatchdog);
    const tab = new Tab(await context.newPage());
    t.after(async () => {
        await context.close();
        assert.deepEqual([...tab.complaints, ...missing.splice(0)], []);
    });
    return tab;
}
