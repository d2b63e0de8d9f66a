// Packs the extension: pack.js SOURCE_TREE PROGRAM VERSION OUTPUT. It runs in the folder that holds
// node_modules and a copy of the sources; see editors.am.
//
// A .vsix is a zip file by the Open Packaging Conventions. Its usual packer, vsce, needs a newer
// Node than the other tools do, and is mostly for publishing.
import { readFile, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { build } from 'esbuild';
import { strToU8, zipSync, type Zippable } from 'fflate';

import { noticesOfPackages } from '../../../playground/tools/licences';

interface Manifest {
    name: string;
    displayName: string;
    description: string;
    version: string;
    publisher: string;
    engines: { vscode: string };
    contributes: object;
}

const [root, program, version, output] = process.argv.slice(2);
if (!root || !program || !version || !output)
    throw new Error('usage: pack.js SOURCE_TREE PROGRAM VERSION OUTPUT');
const folder = join(root, 'editors/vscode');

/** package.json alone only highlights, so that its folder is an extension that needs no build. */
async function readManifest(version: string): Promise<Manifest> {
    const read = async (name: string) =>
        JSON.parse(await readFile(join(folder, name), 'utf8')) as Manifest;
    const [base, client] = [await read('package.json'), await read('client/manifest.json')];
    const contributes = { ...base.contributes, ...client.contributes };
    return { ...base, ...client, version, contributes };
}

function describePackage(manifest: Manifest): string {
    const escape = (text: string) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
    return `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${manifest.version}"
      Publisher="${manifest.publisher}" TargetPlatform="${process.platform}-${process.arch}"/>
    <DisplayName>${escape(manifest.displayName)}</DisplayName>
    <Description>${escape(manifest.description)}</Description>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/>
    </Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md"/>
  </Assets>
</PackageManifest>
`;
}

function describeParts(paths: string[]): string {
    const types: Record<string, string> = {
        '.js': 'text/javascript',
        '.json': 'application/json',
        '.md': 'text/markdown',
        '.txt': 'text/plain',
        '.vsixmanifest': 'text/xml',
    };
    const parts = paths.map((path) => {
        const type = types[extname(path)] ?? 'application/octet-stream';
        return `  <Override PartName="/${path}" ContentType="${type}"/>\n`;
    });
    return `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${parts.join('')}</Types>
`;
}

const bundle = await build({
    entryPoints: ['src/editors/vscode/client/extension.ts'],
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
});
const notices = await noticesOfPackages(Object.keys(bundle.metafile.inputs));
const manifest = await readManifest(version);

/** A zip file from Unix holds each file's mode in the upper half of its attributes. */
const EXECUTABLE = { os: 3, attrs: 0o100755 * 0x10000 };

const files: Zippable = {
    'extension.vsixmanifest': strToU8(describePackage(manifest)),
    'extension/package.json': strToU8(JSON.stringify(manifest, null, 2)),
    'extension/extension.js': Buffer.concat(bundle.outputFiles.map((file) => file.contents)),
    'extension/licences.txt': strToU8(
        ['extension.js includes the software below.\n', ...notices].join(`\n${'='.repeat(80)}\n`),
    ),
    'extension/bin/mote': [await readFile(program), EXECUTABLE],
};
for (const name of ['README.md', 'language-configuration.json', 'mote.tmLanguage.json'])
    files[`extension/${name}`] = await readFile(join(folder, name));
files['[Content_Types].xml'] = strToU8(describeParts(Object.keys(files)));
await writeFile(output, zipSync(files));
