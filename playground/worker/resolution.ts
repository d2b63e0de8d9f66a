// Chooses how many pixels to draw: all of the screen's, or fewer while the GPU cannot keep up.

const MOST_PIXELS = 2560 * 1440;

/** Shares of the screen's resolution. Only the first smooths meshes, at four samples a pixel. */
const SCALES = [1, 1, 0.7, 0.5];

/** A frame is late if it waits this many milliseconds, beyond the time that it worked. */
const LATE = 36;
const LATE_FRAMES = 12;

export class Resolution {
    private size = { width: 1, height: 1, pixelRatio: 1 };
    private level = 0;
    private lateFrames = 0;

    /** The size is in CSS pixels. */
    resize(width: number, height: number, pixelRatio: number): void {
        this.size = { width, height, pixelRatio };
    }

    reset(): void {
        this.level = this.lateFrames = 0;
    }

    noteWait(milliseconds: number): void {
        this.lateFrames = Math.max(this.lateFrames + (milliseconds > LATE ? 1 : -1), 0);
        if (this.lateFrames < LATE_FRAMES) return;
        this.lateFrames = 0;
        this.level = Math.min(this.level + 1, SCALES.length - 1);
    }

    /** A still picture has all the time that it needs. */
    choose(isMoving: boolean): { width: number; height: number; isCoarse: boolean } {
        const { width, height, pixelRatio } = this.size;
        const level = isMoving ? this.level : 0;
        const full = Math.min(pixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height)));
        const scale = full * (SCALES[level] ?? 1);
        return {
            width: Math.max(Math.round(width * scale), 1),
            height: Math.max(Math.round(height * scale), 1),
            isCoarse: level > 0 || full > 1.25,
        };
    }
}
