// What lies over the picture: its buttons, its figures, and notices.
import type { Command } from '../protocol';
import { steerCamera } from './camera';
import { create, find, icon, onClick, plural } from './dom';

const DEGREES_PER_SECOND = 12;

export interface Notice {
    title: string;
    text: string;
    action?: { label: string; run: () => void };
}

export class Stage {
    readonly view = find('view', HTMLElement);
    /** Those who ask for less motion see a still picture, until they press play. */
    isPaused = matchMedia('(prefers-reduced-motion: reduce)').matches;
    private readonly element = find('stage', HTMLElement);
    private readonly systems = find('systems', HTMLSelectElement);
    private readonly playButton = onClick('play', () => {
        this.pause(!this.isPaused);
    });
    private turntable?: number;

    constructor(
        private readonly send: (command: Command) => void,
        chooseSystem: (name: string) => void,
    ) {
        steerCamera(this.view, (command) => {
            if (command.type !== 'point') this.element.classList.add('steered');
            send(command);
        });
        new ResizeObserver(() => {
            this.sendSize();
        }).observe(this.view);
        this.view.addEventListener('keydown', ({ key }) => {
            if (key === ' ') this.pause(!this.isPaused);
        });
        this.systems.addEventListener('change', () => {
            chooseSystem(this.systems.value);
        });
        onClick('restart', () => {
            this.restart();
        });
        onClick('reset-camera', () => {
            send({ type: 'reset-camera' });
        });
        const circle = onClick('circle', () => {
            this.setCircling(this.turntable === undefined);
            circle.ariaPressed = String(this.turntable !== undefined);
        });
        onClick('full-screen', () => {
            void (document.fullscreenElement
                ? document.exitFullscreen()
                : this.element.requestFullscreen());
        }).hidden = !document.fullscreenEnabled;
    }

    /** Tells a runner that has just been made. */
    sendSettings(): void {
        this.sendSize();
        this.pause(this.isPaused);
    }

    restart(): void {
        this.send({ type: 'restart' });
        this.pause(false);
    }

    showSystems(systems: string[], playing: string): void {
        this.systems.replaceChildren(
            ...systems.map((name) => new Option(name, name, false, name === playing)),
        );
        this.systems.hidden = systems.length < 2;
    }

    showFigures(time: number, count: number): void {
        find('figures', HTMLElement).textContent =
            `${plural(count, 'particle')} · ${time.toFixed(1)} s`;
    }

    /** Until the next picture, which a paused effect may take a while to reach. */
    clearFigures(): void {
        find('figures', HTMLElement).textContent = '';
    }

    /** A short line at the top. */
    showBadge(text: string, action?: Notice['action']): void {
        const badge = find('badge', HTMLElement);
        if (badge.firstChild?.textContent === text) return;
        badge.replaceChildren(text);
        if (action) badge.append(create('button', { onclick: action.run }, action.label));
        badge.hidden = text === '';
    }

    /** Words in the middle, for a picture that has nothing to show. */
    showCaption(text: string): void {
        find('caption', HTMLElement).textContent = text;
    }

    /** A card in the middle, or with no notice, none. */
    showNotice(notice?: Notice): void {
        const card = find('notice', HTMLElement);
        card.hidden = !notice;
        if (!notice) return;
        const { title, text, action } = notice;
        card.replaceChildren(create('h2', {}, title), create('p', {}, text));
        if (action)
            card.append(
                create('button', { className: 'primary', onclick: action.run }, action.label),
            );
    }

    private sendSize(): void {
        const { clientWidth: width, clientHeight: height } = this.view;
        if (width > 0 && height > 0)
            this.send({ type: 'resize', width, height, pixelRatio: devicePixelRatio });
    }

    private pause(isPaused: boolean): void {
        this.isPaused = isPaused;
        this.playButton.title = this.playButton.ariaLabel = isPaused ? 'Play' : 'Pause';
        this.playButton.replaceChildren(icon(isPaused ? 'play' : 'pause'));
        this.send({ type: 'pause', isPaused });
    }

    private setCircling(isCircling: boolean): void {
        cancelAnimationFrame(this.turntable ?? 0);
        this.turntable = undefined;
        let last: number | undefined;
        const turn = (now: number) => {
            this.send({
                type: 'turn',
                yaw: (DEGREES_PER_SECOND * (now - (last ?? now))) / 1000,
                pitch: 0,
            });
            last = now;
            this.turntable = requestAnimationFrame(turn);
        };
        if (isCircling) this.turntable = requestAnimationFrame(turn);
    }
}
