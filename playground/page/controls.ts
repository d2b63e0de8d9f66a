// Sliders, colours, switches and buttons, for the params and signals of the effect that plays.
import type { Command, Control } from '../protocol';
import { create, find, icon, iconButton } from './dom';

type Send = (command: Command) => void;

const AXES = 'xyzw';

function format(value: number): string {
    return String(Number(value.toPrecision(4)));
}

function numberBox(
    label: string,
    value: number,
    change: (value: number) => void,
): HTMLInputElement {
    const box = create('input', {
        type: 'number',
        step: 'any',
        ariaLabel: label,
        value: format(value),
    });
    box.addEventListener('input', () => {
        if (Number.isFinite(Math.fround(box.valueAsNumber))) change(box.valueAsNumber);
    });
    return box;
}

/** A step of some power of ten, so that the values that it gives are round. */
function stepFor({ range: [low, high], isWhole }: Control): number {
    return isWhole ? 1 : 10 ** Math.floor(Math.log10(Math.abs(high - low) / 100));
}

function slider(control: Control, index: number, label: string, changed: () => void): HTMLElement {
    const [low, high] = [Math.min(...control.range), Math.max(...control.range)];
    const value = control.values[index] ?? 0;
    const bounds = { min: String(low), max: String(high), step: String(stepFor(control)) };
    const track = create('input', {
        type: 'range',
        ariaLabel: label,
        ...bounds,
        value: String(value),
    });
    const fill = () => {
        track.style.setProperty('--share', String((track.valueAsNumber - low) / (high - low)));
    };
    const change = (next: number) => {
        control.values[index] = next;
        track.valueAsNumber = next;
        fill();
        changed();
    };
    const box = numberBox(`${label}, exactly`, value, change);
    track.addEventListener('input', () => {
        box.value = format(track.valueAsNumber);
        change(track.valueAsNumber);
    });
    fill();
    return create(
        'div',
        { className: 'control slider' },
        create('span', { title: label }, label),
        box,
        track,
    );
}

/** A colour brighter than white keeps its brightness, and the picker gives its hue. */
function colourPicker(control: Control, changed: () => void): HTMLElement {
    const brightness = Math.max(1, ...control.initial.slice(0, 3));
    const digits = control.values.slice(0, 3).map((channel) => {
        const byte = Math.round(255 * Math.min(Math.max(channel / brightness, 0), 1));
        return byte.toString(16).padStart(2, '0');
    });
    const picker = create('input', { type: 'color', value: `#${digits.join('')}` });
    picker.addEventListener('input', () => {
        for (let i = 0; i < 3; i++)
            control.values[i] =
                (parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255) * brightness;
        changed();
    });
    return create('label', { className: 'control' }, create('span', {}, control.name), picker);
}

function toggle({ name, kind, values }: Control, send: Send): HTMLElement {
    const box = create('input', { type: 'checkbox', role: 'switch', checked: values[0] !== 0 });
    box.addEventListener('change', () => {
        if (kind === 'switch') send({ type: 'switch', name, isOn: box.checked });
        else send({ type: 'set', name, values: [Number(box.checked)] });
    });
    return create('label', { className: 'control' }, create('span', {}, name), box);
}

function signalButton({ name, arguments: count }: Control, send: Send): HTMLElement {
    const values = new Array<number>(count).fill(0);
    const boxes = values.map((_, i) =>
        numberBox(`${name} argument ${i + 1}`, 0, (value) => (values[i] = value)),
    );
    const button = create('button', { title: 'Send this signal' }, icon('bolt'), name);
    button.addEventListener('click', () => {
        send({ type: 'signal', name, values });
    });
    return create('div', { className: 'control signal' }, button, ...boxes);
}

function widgetsFor(control: Control, send: Send): HTMLElement[] {
    const { name, values } = control;
    const changed = () => {
        send({ type: 'set', name, values });
    };
    switch (control.kind) {
        case 'number':
            return values.map((_, i) =>
                slider(control, i, values.length > 1 ? `${name}.${AXES.charAt(i)}` : name, changed),
            );
        case 'colour': {
            const alpha =
                values.length > 3
                    ? [slider({ ...control, range: [0, 1] }, 3, `${name}.a`, changed)]
                    : [];
            return [colourPicker(control, changed), ...alpha];
        }
        case 'pointer':
            return [
                create(
                    'div',
                    { className: 'control' },
                    create('span', {}, name),
                    create('small', {}, 'follows your pointer'),
                ),
            ];
        case 'signal':
            return [signalButton(control, send)];
        case 'flag':
        case 'switch':
            return [toggle(control, send)];
    }
}

const ORDER: Control['kind'][] = ['number', 'colour', 'pointer', 'flag', 'switch', 'signal'];

export class Controls {
    private controls: Control[] = [];

    constructor(private readonly send: Send) {
        find('reset-controls', HTMLElement).append(
            iconButton('undo', 'Reset the controls', () => {
                for (const control of this.controls) this.reset(control);
                this.show(this.controls);
            }),
        );
    }

    get hasPointer(): boolean {
        return this.controls.some(({ kind }) => kind === 'pointer');
    }

    /** Says how to get a control, if there is none. That suits only a script that has compiled. */
    offerHint(isOffered: boolean): void {
        find('no-controls', HTMLElement).hidden = !isOffered;
    }

    /** What the user has set stays, unless an edit changes that param's value in the script. */
    show(controls: Control[]): void {
        for (const control of controls) {
            const old = this.controls.find(
                ({ name, kind }) => name === control.name && kind === control.kind,
            );
            if (old && String(old.initial) !== String(control.initial)) this.reset(control);
        }
        this.controls = controls;
        const widgets = ORDER.flatMap((kind) =>
            controls.filter((control) => control.kind === kind),
        ).flatMap((control) => widgetsFor(control, this.send));
        find('controls', HTMLElement).replaceChildren(...widgets);
    }

    private reset(control: Control): void {
        control.values = [...control.initial];
        this.send({ type: 'unset', name: control.name });
    }
}
