// Makes a thumbnail of each example, and a list of them, from the descriptions and pictures in docs/:
// gallery.js SOURCE_TREE OUTPUT_FOLDER
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Example } from 'mote:examples';
import sharp from 'sharp';

/** As docs/gallery/render.sh has it. The last frames of each picture fade into the first. */
const FRAME_MILLISECONDS = 50;
const FADING_FRAMES = 10;

const WIDEST_THUMBNAIL = 320;

/** Of a grey picture: how much its pixels differ from their neighbours, with the glaring ones left out. */
function detailOf(pixels: Buffer): number {
    let sum = 0;
    for (let i = 1; i < pixels.length; i++)
        sum += Math.min(Math.abs(pixels.readUInt8(i) - pixels.readUInt8(i - 1)), 40);
    return sum;
}

/** Writes the frame with the most to see, and returns how many seconds before the last it comes. */
async function makeThumbnail(animation: string, output: string): Promise<number> {
    const { data, info } = await sharp(animation, { animated: true })
        .removeAlpha()
        .greyscale()
        .raw()
        .toBuffer({ resolveWithObject: true });
    const frames = info.pages ?? 1;
    const size = data.length / frames;
    const details = Array.from({ length: Math.max(frames - FADING_FRAMES, 1) }, (_, i) =>
        detailOf(data.subarray(i * size, (i + 1) * size)),
    );
    const page = details.indexOf(Math.max(...details));
    await sharp(animation, { page })
        .resize({ width: WIDEST_THUMBNAIL, withoutEnlargement: true })
        .webp({ quality: 88 })
        .toFile(output);
    // A run of equal frames is stored as one that lasts longer.
    const { delay = [] } = await sharp(animation).metadata();
    return (delay.slice(page).reduce((sum, each) => sum + each, 0) - FRAME_MILLISECONDS) / 1000;
}

/** Writes a thumbnail of each into that folder. */
async function makeGallery(root: string, folder: string): Promise<Example[]> {
    const views = await readFile(join(root, 'docs/gallery/render.sh'), 'utf8');
    const examples: Example[] = [];
    let section = '';
    for (const line of (await readFile(join(root, 'docs/gallery.md'), 'utf8')).split('\n')) {
        section = /^## (.*)/.exec(line)?.[1] ?? section;
        const [, name, summary] = /examples\/(\w+)\.particle\) \| (.*) \|$/.exec(line) ?? [];
        if (!name || !summary) continue;
        const text = await readFile(join(root, `examples/${name}.particle`), 'utf8');
        const end = new RegExp(`^${name} +\\S+ +(\\S+)`, 'm').exec(views)?.[1];
        if (!end) throw new Error(`${name} is in gallery.md, but not in render.sh`);
        const early = await makeThumbnail(
            join(root, `docs/gallery/${name}.webp`),
            join(folder, `${name}.webp`),
        );
        examples.push({
            name,
            text,
            section,
            summary: summary.replaceAll('`', ''),
            time: Number(end) - early,
        });
    }
    return examples;
}

const [root, folder] = process.argv.slice(2);
if (!root || !folder) throw new Error('usage: gallery.js SOURCE_TREE OUTPUT_FOLDER');
await mkdir(join(folder, 'thumbnails'), { recursive: true });
const examples = await makeGallery(root, join(folder, 'thumbnails'));
await writeFile(join(folder, 'examples.json'), JSON.stringify({ examples }));
