// Gathers the licence of everything that is bundled into the site.
import { execFileSync } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

async function noticeOfPackage(folder: string): Promise<string> {
    const about = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8')) as {
        name: string;
        version: string;
        license: string;
    };
    const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${about.name} has no licence file`);
    return `${about.name} ${about.version} (${about.license})\n\n${await readFile(join(folder, file), 'utf8')}`;
}

/** Debian replaces the licence by a file whose other paragraphs are about emscripten's tests. */
async function readDebianNotice(): Promise<string> {
    const paragraphs = (await readFile('/usr/share/doc/emscripten/copyright', 'utf8')).split(
        '\n\n',
    );
    return paragraphs.filter((text) => /^(Files:\s+\*|License: Expat)\n/.test(text)).join('\n\n');
}

/** Its support code is in worker.js, and its C library in mote.wasm. */
async function noticesOfEmscripten(): Promise<string[]> {
    const root = execFileSync('em-config', ['EMSCRIPTEN_ROOT'], { encoding: 'utf8' }).trim();
    const own = await readFile(join(root, 'LICENSE'), 'utf8').catch(readDebianNotice);
    const musl = await readFile(join(root, 'system/lib/libc/musl/COPYRIGHT'), 'utf8');
    return [`Emscripten (MIT or NCSA)\n\n${own}`, `musl (MIT)\n\n${musl}`];
}

/** `inputs` are the paths of all the files that went into the bundles. */
export async function noticesOfPackages(inputs: string[]): Promise<string[]> {
    const folders = new Set(
        inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
    );
    return Promise.all([...folders].sort().map(noticeOfPackage));
}

export async function gatherLicences(inputs: string[]): Promise<string> {
    // With the byte-order mark, a browser reads it as UTF-8 whatever the server says.
    return [
        '\ufeffThe Mote playground includes the software below.\n',
        ...(await noticesOfPackages(inputs)),
        ...(await noticesOfEmscripten()),
    ].join(`\n${'='.repeat(80)}\n`);
}
