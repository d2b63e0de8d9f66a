// Fetches the WebAssembly module, or says plainly why nothing can run.
import type { Notice } from './stage';

const STILL_USEFUL = 'You can still read, edit and share scripts here.';

export const NO_WEBGL: Notice = {
    title: 'WebGL 2 is not available',
    text: `Mote needs WebGL 2 to show effects, and this browser lacks it or has it turned off. Turn on hardware acceleration, or try a recent Chrome, Edge, Firefox or Safari. ${STILL_USEFUL}`,
};

const NO_WASM: Notice = {
    title: 'WebAssembly is not available',
    text: `Mote needs WebAssembly with SIMD to run effects. Try a recent Chrome, Edge, Firefox or Safari. ${STILL_USEFUL}`,
};

const NOT_LOADED: Notice = {
    title: 'Mote could not be loaded',
    text: 'The file mote.wasm did not arrive. This page must come from a web server, with the rest of its folder.',
    action: {
        label: 'Try again',
        run: () => {
            location.reload();
        },
    },
};

export async function loadEngine(): Promise<WebAssembly.Module | Notice> {
    if (!('transferControlToOffscreen' in HTMLCanvasElement.prototype)) return NO_WEBGL;
    // Compiling the response as it streams would depend on the server's MIME type.
    const bytes = await fetch('mote.wasm')
        .then((response) => (response.ok ? response.arrayBuffer() : undefined))
        .catch(() => undefined);
    if (!bytes) return NOT_LOADED;
    try {
        return await WebAssembly.compile(bytes);
    } catch {
        return NO_WASM;
    }
}
