// The messages between the page and its worker.

export const SCRIPT_FILE = 'script.particle';

/** As mote_diagnostic. Columns and lengths count characters, not UTF-16 units. */
export interface Problem {
    severity: 'error' | 'warning' | 'note';
    id: string;
    file: string;
    message: string;
    hint: string;
    line: number;
    column: number;
    length: number;
}

export interface Control {
    name: string;
    kind: 'number' | 'colour' | 'pointer' | 'flag' | 'switch' | 'signal';
    /** What the script gives it. */
    initial: number[];
    values: number[];
    range: [number, number];
    isWhole: boolean;
    /** How many floats a signal takes. */
    arguments: number;
}

export interface TextFile {
    name: string;
    text: string;
}

export interface Outcome {
    /** The system of this script that plays, or '' if none does. */
    system: string;
    systems: string[];
    problems: Problem[];
    /** Of whatever plays, which may come from an earlier script. */
    controls: Control[];
    /** The other scripts that this one uses. */
    imports: TextFile[];
    /** The names of all the other files that were read for it, images among them. */
    files: string[];
}

export interface Compilation {
    text: string;
    /** '' keeps the system that plays. */
    system: string;
    isNewScript: boolean;
    /** The time at which a new effect is first shown. */
    startTime: number;
}

/** Angles are in degrees, and places in heights of the canvas, from its centre. */
export type Command =
    | { type: 'resize'; width: number; height: number; pixelRatio: number }
    | { type: 'file'; name: string; content: Blob | undefined }
    | { type: 'pause'; isPaused: boolean }
    | { type: 'restart' | 'reset-camera' }
    | { type: 'set' | 'signal'; name: string; values: number[] }
    | { type: 'switch'; name: string; isOn: boolean }
    | { type: 'unset'; name: string }
    | { type: 'turn'; yaw: number; pitch: number }
    | { type: 'pan' | 'point'; right: number; up: number }
    | { type: 'zoom'; factor: number };

export type Request =
    | { type: 'start'; canvas: OffscreenCanvas; module: WebAssembly.Module }
    | ({ type: 'compile' } & Compilation)
    | { type: 'ping' }
    | Command;

export type Reply =
    | { type: 'started' | 'compiling' | 'no-webgl' | 'context-lost' | 'pong' }
    | { type: 'compiled'; outcome: Outcome }
    /** Sent a few times a second, and for the first picture after each change while paused. */
    | { type: 'drawn'; time: number; count: number }
    | { type: 'warning' | 'crashed'; message: string };

export function isScriptName(name: string): boolean {
    return /\.(particle2?|material|program)$/i.test(name);
}
