// Small pictures, all of one size, to compare and to probe.
import sharp from 'sharp';

const WIDTH = 32;
const HEIGHT = 24;

/** RGB, with the top row first. */
export type Picture = Buffer;

export function readPicture(image: Buffer | string): Promise<Picture> {
    return sharp(image).resize(WIDTH, HEIGHT, { fit: 'fill' }).removeAlpha().raw().toBuffer();
}

/** The mean difference of a channel, from 0 to 255. */
export function difference(a: Picture, b: Picture): number {
    return a.reduce((sum, value, i) => sum + Math.abs(value - b.readUInt8(i)), 0) / a.length;
}

/** How far the picture is from being all of its corner's colour, in the same terms. */
export function contrast(picture: Picture): number {
    return difference(picture, Buffer.alloc(picture.length, picture.subarray(0, 3)));
}

export function brightnessAt(picture: Picture, x: number, y: number): number {
    return Math.max(...pixelAt(picture, x, y));
}

function pixelAt(picture: Picture, x: number, y: number): Buffer {
    const first = 3 * (Math.floor(y * HEIGHT) * WIDTH + Math.floor(x * WIDTH));
    return picture.subarray(first, first + 3);
}

/** The channels that are bright at that share of the width and height, such as "rg" for yellow. */
export function colourAt(picture: Picture, x = 0.5, y = 0.5): string {
    return ['r', 'g', 'b'].filter((_, i) => pixelAt(picture, x, y).readUInt8(i) > 160).join('');
}
