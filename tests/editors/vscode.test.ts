// The packed extension, with a mock of VS Code on one side and its own `mote` on the other.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { compileFunction } from 'node:vm';

import { mockEditor } from './vscode_mock';

const folder = mkdtempSync(join(tmpdir(), 'mote vsix '));
const installed = (name: string) => join(folder, 'extension', name);
const read = (path: string) => readFileSync(path, 'utf8');
// Another program than the packer's, and one that keeps modes as VS Code does.
execFileSync('unzip', ['-q', process.env.MOTE_VSIX ?? '', '-d', folder]);

const manifest = JSON.parse(read(installed('package.json'))) as {
    main: string;
    version: string;
    contributes: {
        commands: { command: string }[];
        grammars: { path: string }[];
        languages: { configuration: string }[];
    };
};

const SAVED = 'particle_system A { }\nparticle_system "B;$(b)" { }\nabstract emitter C { }\n';
const script = join(folder, "it's a script.particle");
writeFileSync(script, SAVED);
const editor = mockEditor(script, `${SAVED}particle_system D{qouta  1}\n`);

function loadExtension() {
    const require = createRequire(installed(manifest.main));
    const module = { exports: {} };
    const run = compileFunction(read(installed(manifest.main)), ['module', 'require']);
    Reflect.apply(run, undefined, [
        module,
        (name: string): unknown => (name === 'vscode' ? editor.vscode : require(name)),
    ]);
    return module.exports as {
        activate(context: object): Promise<void>;
        deactivate(): Promise<void>;
    };
}

const extension = loadExtension();
after(async () => {
    await extension.deactivate();
    rmSync(folder, { recursive: true });
});

async function until(what: string, isSo: () => boolean): Promise<void> {
    for (let tries = 0; !isSo(); tries++) {
        assert.deepEqual(editor.errors, []);
        assert.ok(tries < 3000, `there is no sign of ${what}`);
        await setTimeout(10);
    }
}

/** Sets mote.path to a program that is the real one but for its preview, which runs these commands. */
function replacePreview(commands: string): void {
    const program = (editor.settings['mote.path'] = join(folder, 'other mote'));
    const text = `#!/bin/sh
cd "$(dirname "$0")"
[ "$1" = preview ] && [ "$2" != --help ] || exec extension/bin/mote "$@"
${commands}\n`;
    writeFileSync(program, text, { mode: 0o755 });
}

async function previewFromLine(line: number): Promise<string[]> {
    const log = join(folder, 'words');
    rmSync(log, { force: true });
    replacePreview(`printf '%s\\n' "$@" >words.new && mv words.new words`);
    editor.selection.active = new editor.vscode.Position(line, 0);
    await editor.commands.get('mote.preview')?.();
    await until('the preview', () => existsSync(log));
    return read(log).trimEnd().split('\n');
}

test('the package holds what its manifests name, the program and the licences', () => {
    const { grammars, languages } = manifest.contributes;
    for (const name of [...grammars.map((g) => g.path), ...languages.map((l) => l.configuration)])
        assert.ok(JSON.parse(read(installed(name))));
    const assets = read(join(folder, 'extension.vsixmanifest')).match(/(?<=Path=")[^"]+/g);
    assert.ok(assets?.every((path) => existsSync(join(folder, path))));
    assert.match(read(join(folder, '[Content_Types].xml')), /"\/extension\/bin\/mote"/);
    assert.match(read(installed('licences.txt')), /^vscode-languageclient .*\(MIT\)$/m);
    const version = execFileSync(installed('bin/mote'), ['--version'], { encoding: 'utf8' });
    assert.ok(version.startsWith(`mote ${manifest.version}`), version);
});

test('its own server checks and formats unsaved text', async () => {
    await extension.activate({ subscriptions: [], asAbsolutePath: installed });
    assert.deepEqual(
        [...editor.commands.keys()].filter((name) => name.startsWith('mote.')),
        manifest.contributes.commands.map(({ command }) => command),
    );
    await until('the misspelling', () =>
        editor.diagnostics.some((d) => d.message.includes('qouta') && d.range.start.line === 3),
    );
    const edits = (await editor.ask('provideDocumentFormattingEdits', {})) as { newText: string }[];
    assert.match(edits.map((edit) => edit.newText).join(''), /\{ qouta 1 \}/);
    assert.deepEqual(editor.errors, []);
});

test('the preview saves the script, and is given the system under the cursor as one word', async () => {
    assert.deepEqual(await previewFromLine(1), ['preview', script, '--system=B;$(b)']);
    assert.equal(editor.document.isDirty, false);
    editor.settings['mote.searchPaths'] = [folder];
    assert.deepEqual(await previewFromLine(2), ['preview', script, `--path=${folder}`]);
});

test('a preview that fails says why', async () => {
    replacePreview('exec >&2; printf "mote: error: "; sleep 0.1; echo there is no display; exit 1');
    await editor.commands.get('mote.preview')?.();
    await until('the error', () => editor.errors.length > 0);
    assert.equal(editor.errors.pop(), 'The preview failed: there is no display');
});

test('there is no preview in a workspace that is not trusted', async () => {
    editor.vscode.workspace.isTrusted = false;
    await editor.commands.get('mote.preview')?.();
    assert.equal(editor.errors.pop(), 'The preview runs only in a trusted workspace.');
});

test('a missing program is named, with the setting that would mend it', async () => {
    editor.settings['mote.path'] = join(folder, 'nowhere');
    editor.configurationChanges.fire({
        affectsConfiguration: (name: string) => name === 'mote',
    });
    await until('the error', () => editor.errors.length > 0);
    assert.match(editor.errors.join(), /nowhere: there is no such program.*"mote\.path"/);
});
