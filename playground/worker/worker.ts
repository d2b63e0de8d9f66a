// Compiles, runs and draws the script, away from the page, so that no script can hold up typing.
import createEngine, { type Engine } from 'mote:engine';
import type { Command, Compilation, Control, Outcome, Problem, Reply, Request } from '../protocol';
import { createFolders, nameOf, placeFile, readImports, writeScript } from './files';
import { Frames } from './frames';

interface Running {
    engine: Engine;
    frames: Frames;
}

/** What engine/report.c prints of a library. */
interface LibraryReport extends Pick<Outcome, 'system' | 'systems' | 'problems'> {
    files: string[];
}

let running: Running | undefined;
const printed: string[] = [];
const warned = new Set<string>();

function reply(message: Reply): void {
    postMessage(message);
}

/** A failure to draw would be repeated in each frame. */
function warnOnce(line: string): void {
    if (!warned.has(line)) reply({ type: 'warning', message: line.replace(/^mote: \w+: /, '') });
    warned.add(line);
}

async function start(canvas: OffscreenCanvas, module: WebAssembly.Module): Promise<void> {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!gl) {
        reply({ type: 'no-webgl' });
        return;
    }
    canvas.addEventListener('webglcontextlost', () => {
        reply({ type: 'context-lost' });
    });
    const engine = await createEngine({
        instantiateWasm: (imports, receive) => {
            WebAssembly.instantiate(module, imports).then(receive, crash);
        },
        print: (line) => printed.push(line),
        printErr: warnOnce,
    });
    engine.GL.makeContextCurrent(engine.GL.registerContext(gl, { majorVersion: 2 }));
    const floatTargets =
        gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
    if (!engine._engine_open(floatTargets !== null)) throw new Error('the renderer did not start');
    createFolders(engine);
    running = { engine, frames: new Frames(engine, gl, reply) };
    reply({ type: 'started' });
}

/** Loading and checking may each report a problem. That the old version stays, the page says. */
function tidy(problems: Problem[]): Problem[] {
    const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
    return [...distinct.values()]
        .filter(({ id }) => id !== 'not-reloaded')
        .map((problem) => ({
            ...problem,
            file: nameOf(problem.file),
            hint:
                problem.id === 'missing-image' && problem.hint.includes('--path')
                    ? 'press Add image, or drop the image on this page'
                    : problem.hint,
        }));
}

function compile({ engine, frames }: Running, compilation: Compilation): void {
    const { text, system, isNewScript, startTime } = compilation;
    reply({ type: 'compiling' });
    warned.clear();
    writeScript(engine, text);
    if (engine.ccall('engine_compile', 'boolean', ['string', 'boolean'], [system, isNewScript])) {
        engine._engine_seek(startTime);
        frames.resolution.reset();
    }
    frames.noteCompilation();
    const [library, controls] = JSON.parse(`[${printed.splice(0).join()}]`) as [
        LibraryReport,
        Control[],
    ];
    const outcome: Outcome = {
        system: library.system,
        systems: library.systems,
        problems: tidy(library.problems),
        controls,
        imports: readImports(engine, library.files, text),
        files: library.files.map(nameOf),
    };
    reply({ type: 'compiled', outcome });
}

async function obey({ engine, frames }: Running, command: Command): Promise<void> {
    switch (command.type) {
        case 'resize':
            frames.resolution.resize(command.width, command.height, command.pixelRatio);
            break;
        case 'file':
            await placeFile(engine, command.name, command.content).catch(() => {
                warnOnce(`cannot read '${command.name}'`);
            });
            break;
        case 'pause':
            engine._engine_pause(command.isPaused);
            break;
        case 'restart':
            engine._engine_restart();
            break;
        case 'set':
        case 'signal': {
            const bytes = new Uint8Array(Float32Array.from(command.values).buffer);
            const values = [command.name, bytes, command.values.length];
            engine.ccall(`engine_${command.type}`, null, ['string', 'array', 'number'], values);
            break;
        }
        case 'switch':
            engine.ccall(
                'engine_switch',
                null,
                ['string', 'boolean'],
                [command.name, command.isOn],
            );
            break;
        case 'unset':
            engine.ccall('engine_unset', null, ['string'], [command.name]);
            break;
        case 'turn':
            engine._engine_turn(command.yaw, command.pitch);
            break;
        case 'pan':
        case 'point':
            engine[`_engine_${command.type}`](command.right, command.up);
            break;
        case 'zoom':
            engine._engine_zoom(command.factor);
            break;
        case 'reset-camera':
            engine._engine_reset_camera();
            break;
    }
}

async function handle(request: Request): Promise<void> {
    if (request.type === 'ping') {
        reply({ type: 'pong' });
    } else if (request.type === 'start') {
        await start(request.canvas, request.module);
    } else if (running) {
        if (request.type === 'compile') compile(running, request);
        else await obey(running, request);
        running.frames.request();
    }
}

function crash(error: unknown): void {
    reply({ type: 'crashed', message: error instanceof Error ? error.message : String(error) });
}

// Requests are handled in order, though some must wait for the browser.
let queue = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<Request>) => {
    queue = queue.then(() => handle(data)).catch(crash);
});
