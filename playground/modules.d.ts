// The modules that tools/build.ts makes, beside those in the tree.

declare module 'mote:examples' {
    export interface Example {
        /** Its file's name, without the extension. */
        name: string;
        text: string;
        /** Its heading in the gallery. */
        section: string;
        summary: string;
        /** The moment that its thumbnail shows, in seconds. */
        time: number;
    }
    export const examples: Example[];
}

declare module 'mote:files' {
    /** All the scripts and materials of the examples, by name. */
    const files: Record<string, string>;
    export default files;
}

declare module 'mote:grammar' {
    const grammar: import('@shikijs/vscode-textmate').IRawGrammar;
    export default grammar;
}

declare module 'mote:engine' {
    /** The functions of engine/engine.h. A bool comes back as 0 or 1. */
    export interface Engine {
        _engine_open(hasFloatTargets: boolean): number;
        _engine_advance(seconds: number): number;
        _engine_draw(): void;
        _engine_is_moving(): number;
        _engine_time(): number;
        _engine_count(): number;
        _engine_resize(width: number, height: number, isCoarse: boolean): void;
        _engine_pause(isPaused: boolean): void;
        _engine_restart(): void;
        _engine_seek(seconds: number): void;
        _engine_turn(yaw: number, pitch: number): void;
        _engine_pan(right: number, up: number): void;
        _engine_zoom(factor: number): void;
        _engine_point(right: number, up: number): void;
        _engine_reset_camera(): void;

        /** For the functions that take strings or arrays. */
        ccall(
            name: `engine_${'compile' | 'set' | 'signal' | 'switch' | 'unset'}`,
            result: 'boolean' | null,
            types: ('string' | 'array' | 'number' | 'boolean')[],
            values: (string | Uint8Array | number | boolean)[],
        ): boolean | undefined;
        FS: {
            mkdir(path: string): void;
            writeFile(path: string, content: string | Uint8Array): void;
            readFile(path: string, options: { encoding: 'utf8' }): string;
            analyzePath(path: string): { exists: boolean };
            unlink(path: string): void;
        };
        GL: {
            registerContext(gl: WebGL2RenderingContext, about: { majorVersion: 2 }): number;
            makeContextCurrent(handle: number): void;
        };
    }

    export default function createEngine(options: {
        instantiateWasm(
            imports: WebAssembly.Imports,
            receive: (instance: WebAssembly.Instance) => void,
        ): void;
        print(line: string): void;
        printErr(line: string): void;
    }): Promise<Engine>;
}

declare module '*.particle' {
    const text: string;
    export default text;
}
