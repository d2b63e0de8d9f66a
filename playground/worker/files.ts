// The folders that the compiler reads, which engine/script.c names too. They are in memory.
import type { Engine } from 'mote:engine';
import exampleFiles from 'mote:files';
import { isScriptName, SCRIPT_FILE, type TextFile } from '../protocol';

const PROJECT = '/project';
const EXAMPLES = '/examples';
const PIXELS = '/pixels';

export function createFolders({ FS }: Engine): void {
    for (const folder of [PROJECT, EXAMPLES, PIXELS]) FS.mkdir(folder);
    for (const [name, text] of Object.entries(exampleFiles))
        FS.writeFile(`${EXAMPLES}/${name}`, text);
}

export function writeScript({ FS }: Engine, text: string): void {
    FS.writeFile(`${PROJECT}/${SCRIPT_FILE}`, new TextEncoder().encode(text));
}

export function nameOf(path: string): string {
    return path.slice(path.lastIndexOf('/') + 1);
}

/** In looking for one material, the compiler reads every material file. */
function lendsMaterial({ text }: TextFile, script: string): boolean {
    const names = (source: string) =>
        [...source.matchAll(/\bmaterial[ \t]+([^\s{}]+)/g)].map((match) => match[1]);
    const wanted = new Set(names(script));
    return names(text).some((name) => wanted.has(name));
}

/** `paths` are those of the files that the compiler has read. */
export function readImports({ FS }: Engine, paths: string[], script: string): TextFile[] {
    const files = paths
        .filter((path) => isScriptName(path) && nameOf(path) !== SCRIPT_FILE)
        .filter((path) => FS.analyzePath(path).exists)
        .map((path) => ({ name: nameOf(path), text: FS.readFile(path, { encoding: 'utf8' }) }));
    const isMaterial = ({ name }: TextFile) => name.endsWith('.material');
    const scripts = [script, ...files.filter((file) => !isMaterial(file)).map(({ text }) => text)];
    return files.filter((file) => !isMaterial(file) || lendsMaterial(file, scripts.join('\n')));
}

/**
 * Gives the image's width, height and pixels. They are read through WebGL, as a 2D canvas would
 * multiply them by their alpha and so lose the colours of the faint ones.
 */
async function decode(image: Blob): Promise<Uint8Array> {
    const bitmap = await createImageBitmap(image, {
        premultiplyAlpha: 'none',
        colorSpaceConversion: 'none',
    });
    const { width, height } = bitmap;
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    if (!gl) throw new Error('WebGL refused another context');
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);

    const words = new Uint32Array(2 + width * height);
    words.set([width, height]);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(words.buffer, 8));
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    bitmap.close();
    return new Uint8Array(words.buffer);
}

/** Puts one of the user's files beside the script or, with no content, takes it away. */
export async function placeFile({ FS }: Engine, name: string, content?: Blob): Promise<void> {
    for (const path of [`${PROJECT}/${name}`, `${PIXELS}/${name}`])
        if (FS.analyzePath(path).exists) FS.unlink(path);
    if (!content) return;
    if (!isScriptName(name)) FS.writeFile(`${PIXELS}/${name}`, await decode(content));
    FS.writeFile(`${PROJECT}/${name}`, new Uint8Array(await content.arrayBuffer()));
}
