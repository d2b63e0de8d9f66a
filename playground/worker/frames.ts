// Draws for as long as the picture changes, and no faster than the GPU can follow.
import type { Engine } from 'mote:engine';
import type { Reply } from '../protocol';
import { Resolution } from './resolution';

/** In milliseconds. */
const CATCH_UP_WORK = 100;
const REPORT_INTERVAL = 250;

/** More would pile up on the GPU, and hold up the page's own drawing too. */
const MOST_UNFINISHED = 2;

interface Frame {
    fence: WebGLSync;
    /** For when the GPU has finished it. */
    report?: Reply;
}

export class Frames {
    readonly resolution = new Resolution();
    private unfinished: Frame[] = [];
    private isScheduled = false;
    private isWanted = false;
    private isFirst = true;
    /** Undefined unless the last frame was one of a moving picture. */
    private lastStart?: number;
    private lastEnd = 0;
    private lastReport = 0;

    constructor(
        private readonly engine: Engine,
        private readonly gl: WebGL2RenderingContext,
        private readonly reply: (reply: Reply) => void,
    ) {}

    request(): void {
        this.isWanted = true;
        this.schedule();
    }

    /** The time that compiling took does not count as the effect's. */
    noteCompilation(): void {
        this.isFirst = true;
        this.lastStart = undefined;
        for (const frame of this.unfinished) frame.report = undefined;
    }

    private schedule(): void {
        if (this.isScheduled) return;
        this.isScheduled = true;
        requestAnimationFrame((now) => {
            this.isScheduled = false;
            this.retireFrames();
            if (this.isWanted && this.unfinished.length < MOST_UNFINISHED) this.run(now);
            if (this.isWanted || this.unfinished.length > 0) this.schedule();
        });
    }

    private retireFrames(): void {
        const { gl } = this;
        this.unfinished = this.unfinished.filter(({ fence, report }) => {
            if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
            gl.deleteSync(fence);
            if (report) this.reply(report);
            return false;
        });
    }

    private run(now: number): void {
        const began = performance.now();
        if (this.lastStart !== undefined) this.resolution.noteWait(began - this.lastEnd);
        let isReady = this.engine._engine_advance((now - (this.lastStart ?? now)) / 1000);
        while (!isReady && performance.now() < began + CATCH_UP_WORK)
            isReady = this.engine._engine_advance(0);

        const isMoving = Boolean(this.engine._engine_is_moving());
        if (isReady) this.draw(isMoving);
        this.lastStart = isReady && isMoving ? now : undefined;
        this.lastEnd = performance.now();
        this.isWanted = !isReady || isMoving;
    }

    private draw(isMoving: boolean): void {
        const { engine, gl } = this;
        const { width, height, isCoarse } = this.resolution.choose(isMoving);
        if (gl.canvas.width !== width || gl.canvas.height !== height)
            Object.assign(gl.canvas, { width, height });
        engine._engine_resize(width, height, isCoarse);
        engine._engine_draw();

        // Asking waits for the GPU, so it is done once for each version of the script.
        const error = this.isFirst ? gl.getError() : gl.NO_ERROR;
        if (error !== gl.NO_ERROR && !gl.isContextLost())
            this.reply({ type: 'warning', message: `WebGL gave error 0x${error.toString(16)}` });
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        if (fence) this.unfinished.push({ fence, report: this.reportIfDue(isMoving) });
        this.isFirst = false;
    }

    private reportIfDue(isMoving: boolean): Reply | undefined {
        const now = performance.now();
        if (isMoving && !this.isFirst && now < this.lastReport + REPORT_INTERVAL) return undefined;
        this.lastReport = now;
        return {
            type: 'drawn',
            time: this.engine._engine_time(),
            count: this.engine._engine_count(),
        };
    }
}
