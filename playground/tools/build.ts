// Makes the site: build.js SOURCE_TREE ENGINE_FOLDER SITE_FOLDER. It runs in the folder that holds
// node_modules, the gallery and a copy of the page's sources; see playground.am.
import { copyFile, cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

import { gatherLicences } from './licences';

const [root, engine, site] = process.argv.slice(2);
if (!root || !engine || !site)
    throw new Error('usage: build.js SOURCE_TREE ENGINE_FOLDER SITE_FOLDER');

async function readExampleFiles(root: string): Promise<Record<string, string>> {
    const files: Record<string, string> = {};
    for (const name of (await readdir(join(root, 'examples'))).sort())
        if (/\.(particle|material)$/.test(name))
            files[name] = await readFile(join(root, 'examples', name), 'utf8');
    return files;
}

/** Provides the modules of modules.d.ts. */
function madeModules(data: Record<string, string>, enginePath: string): Plugin {
    return {
        name: 'mote',
        setup(bundler) {
            bundler.onResolve({ filter: /^mote:/ }, ({ path }) =>
                path === 'mote:engine' ? { path: enginePath } : { path, namespace: 'data' },
            );
            bundler.onLoad({ filter: /./, namespace: 'data' }, ({ path }) => ({
                contents: data[path],
                loader: 'json',
            }));
        },
    };
}

const data = {
    'mote:examples': await readFile('gallery/examples.json', 'utf8'),
    'mote:files': JSON.stringify(await readExampleFiles(root)),
    'mote:grammar': await readFile(join(root, 'editors/vscode/mote.tmLanguage.json'), 'utf8'),
};

// Classic scripts, since browsers are stricter about the MIME types of modules.
const { metafile } = await build({
    entryPoints: ['page/playground.ts', 'page/style.css', 'worker/worker.ts'].map(
        (path) => `src/playground/${path}`,
    ),
    outdir: site,
    entryNames: '[name]',
    assetNames: 'fonts/[name]',
    bundle: true,
    format: 'iife',
    target: ['chrome111', 'firefox121', 'safari17'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    loader: { '.particle': 'text', '.woff2': 'file' },
    plugins: [madeModules(data, resolve(engine, 'mote.js'))],
});

for (const name of ['index.html', 'icon.svg'])
    await copyFile(`src/playground/page/${name}`, join(site, name));
await cp('gallery/thumbnails', join(site, 'gallery'), { recursive: true });
await copyFile(join(engine, 'mote.wasm'), join(site, 'mote.wasm'));
await writeFile(join(site, 'licences.txt'), await gatherLicences(Object.keys(metafile.inputs)));
