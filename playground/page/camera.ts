// Turns the mouse, fingers and keys on the picture into moves of the camera.
import type { Command } from '../protocol';

const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 5;
const ZOOM_PER_KEY = 1.15;
const ZOOM_PER_PIXEL = 1.0014;
const PIXELS_PER_LINE = 30;

const KEYS: Record<string, Command> = {
    ArrowLeft: { type: 'turn', yaw: DEGREES_PER_KEY, pitch: 0 },
    ArrowRight: { type: 'turn', yaw: -DEGREES_PER_KEY, pitch: 0 },
    ArrowUp: { type: 'turn', yaw: 0, pitch: -DEGREES_PER_KEY },
    ArrowDown: { type: 'turn', yaw: 0, pitch: DEGREES_PER_KEY },
    '+': { type: 'zoom', factor: 1 / ZOOM_PER_KEY },
    '=': { type: 'zoom', factor: 1 / ZOOM_PER_KEY },
    '-': { type: 'zoom', factor: ZOOM_PER_KEY },
    Home: { type: 'reset-camera' },
};

function distance(a: PointerEvent, b: PointerEvent): number {
    return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
}

export function steerCamera(view: HTMLElement, send: (command: Command) => void): void {
    /** The latest event of each pointer that is down. */
    const held = new Map<number, PointerEvent>();

    function point({ clientX, clientY }: PointerEvent): void {
        const { x, y, width, height } = view.getBoundingClientRect();
        send({
            type: 'point',
            right: (clientX - x - width / 2) / height,
            up: (y + height / 2 - clientY) / height,
        });
    }

    function drag(before: PointerEvent, now: PointerEvent): void {
        const [x, y] = [now.clientX - before.clientX, now.clientY - before.clientY];
        const other = [...held.values()].find(({ pointerId }) => pointerId !== now.pointerId);
        if (other) send({ type: 'zoom', factor: distance(before, other) / distance(now, other) });
        const height = view.clientHeight * held.size;
        if (other || now.shiftKey || now.buttons !== 1)
            send({ type: 'pan', right: -x / height, up: y / height });
        else send({ type: 'turn', yaw: -x * DEGREES_PER_PIXEL, pitch: y * DEGREES_PER_PIXEL });
    }

    view.addEventListener('pointerdown', (event) => {
        view.setPointerCapture(event.pointerId);
        held.set(event.pointerId, event);
        point(event);
    });
    view.addEventListener('pointermove', (event) => {
        const before = held.get(event.pointerId);
        if (before) {
            drag(before, event);
            held.set(event.pointerId, event);
        } else {
            point(event);
        }
    });
    view.addEventListener('lostpointercapture', ({ pointerId }) => held.delete(pointerId));
    view.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            const pixels =
                event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
            send({ type: 'zoom', factor: ZOOM_PER_PIXEL ** pixels });
        },
        { passive: false },
    );
    view.addEventListener('dblclick', () => {
        send({ type: 'reset-camera' });
    });
    view.addEventListener('contextmenu', (event) => {
        event.preventDefault();
    });
    view.addEventListener('keydown', (event) => {
        const command = KEYS[event.key];
        if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        send(command);
    });
}
