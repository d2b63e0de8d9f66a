// The folder itself.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { SITE, SOURCES } from './folders';

test('the site is under 2 MB, with each file compressed by itself', (t) => {
    const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
    );
    const size = files.reduce(
        (sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length,
        0,
    );
    t.diagnostic(`${files.length} files, ${size} bytes`);
    assert.ok(files.some(({ name }) => name === 'mote.wasm'));
    assert.ok(size < 2_000_000);
});

test('the site has the licence of each thing that it bundles', () => {
    const notices = readFileSync(join(SITE, 'licences.txt'), 'utf8').split(/^=+\n/m);
    const { dependencies } = JSON.parse(
        readFileSync(join(SOURCES, 'playground/package.json'), 'utf8'),
    ) as { dependencies: object };
    for (const name of [...Object.keys(dependencies), 'style-mod', 'Emscripten', 'musl']) {
        const notice = notices.find((text) => text.startsWith(`${name} `));
        assert.match(notice ?? '', /Permission is hereby granted|Apache License/, name);
    }
});

test('the lock file names no server', () => {
    const lock = readFileSync(join(SOURCES, 'playground/package-lock.json'), 'utf8');
    assert.match(lock, /"integrity"/);
    assert.doesNotMatch(lock, /"resolved"/);
});
