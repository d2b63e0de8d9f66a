// A script in a URL: its UTF-8, deflated with zlib's checksum, in base64url.

export const MAX_SCRIPT_BYTES = 256 * 1024;
const MAX_CODE_LENGTH = 64 * 1024;

const DAMAGED = 'This link is damaged or cut short, so its script cannot be opened.';
const TOO_LARGE = 'The script in this link is too large to open.';

/** Its message is for the user. */
export class LinkError extends Error {}

export async function encodeScript(text: string): Promise<string> {
    const script = new Blob([text]);
    const deflated = script.stream().pipeThrough(new CompressionStream('deflate'));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    if (script.size > MAX_SCRIPT_BYTES || code.length > MAX_CODE_LENGTH)
        throw new LinkError('This script is too large for a link. Download it instead.');
    return code.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** A short link can inflate a thousandfold, so the size is checked on the way. */
function limitSize(): TransformStream<Uint8Array, Uint8Array> {
    let size = 0;
    return new TransformStream({
        transform(chunk, output) {
            size += chunk.length;
            if (size > MAX_SCRIPT_BYTES) throw new LinkError(TOO_LARGE);
            output.enqueue(chunk);
        },
    });
}

export async function decodeScript(code: string): Promise<string> {
    if (code.length > MAX_CODE_LENGTH) throw new LinkError(TOO_LARGE);
    try {
        const binary = atob(code.replaceAll('-', '+').replaceAll('_', '/'));
        const reader = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))])
            .stream()
            .pipeThrough(new DecompressionStream('deflate'))
            .pipeThrough(limitSize())
            .getReader();
        const decoder = new TextDecoder();
        let text = '';
        for (let next = await reader.read(); !next.done; next = await reader.read())
            text += decoder.decode(next.value, { stream: true });
        return text;
    } catch (error) {
        throw error instanceof LinkError ? error : new LinkError(DAMAGED);
    }
}
