// Keeps a worker running the newest script, and replaces one that crashes or stops answering.
import type { Command, Compilation, Control, Outcome, Reply, Request } from '../protocol';

/** In seconds without an answer: the page says so, a newer text takes over, the script is stopped. */
const SLOW = 2;
const SUPERSEDED = 4;
const HOPELESS = 20;

/** A second loss of the context within this many milliseconds is put down to the script. */
const REPEATED_LOSS = 30_000;

export interface RunnerEvents {
    compiled(outcome: Outcome, text: string): void;
    controls(controls: Control[]): void;
    drawn(time: number, count: number): void;
    /** That text has compiled, and been drawn. */
    proved(text: string): void;
    activity(state: 'idle' | 'busy' | 'slow'): void;
    /** False from the start of a compilation until the script has run for a while. */
    trusted(isTrusted: boolean): void;
    stopped(reason: string): void;
    warning(message: string): void;
    unsupported(): void;
}

interface Job extends Compilation {
    /** An older text, which plays in place of one that cannot. */
    isFallback?: boolean;
}

export class Runner {
    private worker?: Worker;
    private isStarted = false;
    /** A job waits until the worker begins it, as the script before may hang first. */
    private waiting: Job[] = [];
    private compiling?: Job;
    private latest?: Job; /* that was begun */
    /** A script is good once it has both compiled and been drawn. */
    private undrawn?: Job;
    private lastGood?: Job;
    private isStopped = false;
    private silentSeconds = 0;
    private calmSeconds = 0;
    private lastLoss = -Infinity;
    /** What a new worker must be told again. */
    private readonly settings = new Map<string, Command>();

    constructor(
        private readonly module: WebAssembly.Module,
        private readonly holder: HTMLElement,
        private readonly events: RunnerEvents,
    ) {
        this.startWorker();
        // Counting ticks, and not reading the clock, excuses the time that the machine sleeps.
        setInterval(() => {
            this.tick();
        }, 1000);
    }

    get isHealthy(): boolean {
        return !this.isStopped && this.silentSeconds <= SLOW;
    }

    /** `fallback` plays first, and so goes on playing if the script is broken. */
    run(compilation: Compilation, fallback?: string): void {
        const job = { ...compilation };
        job.isNewScript ||= this.isStopped || this.waiting.some(({ isNewScript }) => isNewScript);
        this.waiting = [job];
        if (fallback !== undefined) {
            this.waiting.unshift({ ...job, text: fallback, isFallback: true });
            job.isNewScript = false;
        }
        this.isStopped = false;
        if (!this.worker) this.startWorker();
        this.sendNext();
    }

    send(command: Command): void {
        if (command.type === 'file') this.settings.set(`file ${command.name}`, command);
        if (command.type === 'resize' || command.type === 'pause')
            this.settings.set(command.type, command);
        this.post(command);
    }

    /** Gives up on the script, and goes back to the last one that ran. */
    stop(reason: string): void {
        if (this.waiting.length > 0 && this.isStarted) {
            this.restart(this.waiting);
            return;
        }
        const fallback = this.lastGood?.text === this.latest?.text ? undefined : this.lastGood;
        this.isStopped = true;
        this.waiting = [];
        this.events.trusted(false);
        this.events.controls([]);
        this.events.stopped(reason);
        if (fallback) this.restart([{ ...fallback, isFallback: true }]);
        else this.endWorker();
    }

    private post(request: Request, transfer: Transferable[] = []): void {
        this.worker?.postMessage(request, transfer);
    }

    private startWorker(): void {
        const worker = (this.worker = new Worker('worker.js'));
        worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
            if (worker === this.worker) this.receive(data);
        });
        worker.addEventListener('error', (event) => {
            event.preventDefault();
            const message = event.message || 'worker.js could not be loaded';
            if (worker === this.worker) this.receive({ type: 'crashed', message });
        });
        // A canvas can be given to only one worker.
        const element = document.createElement('canvas');
        this.holder.replaceChildren(element);
        const canvas = element.transferControlToOffscreen();
        this.post({ type: 'start', canvas, module: this.module }, [canvas]);
        for (const command of this.settings.values()) this.post(command);
    }

    private endWorker(): void {
        this.worker?.terminate();
        this.holder.replaceChildren();
        this.worker = this.compiling = this.undrawn = this.lastGood = undefined;
        this.isStarted = false;
        this.silentSeconds = 0;
        this.events.activity('idle');
    }

    private restart(jobs: Job[]): void {
        this.endWorker();
        this.waiting = jobs;
        this.startWorker();
    }

    private sendNext(): void {
        const job = this.isStarted && !this.compiling ? this.waiting[0] : undefined;
        if (!job) return;
        this.compiling = job;
        this.calmSeconds = 0;
        this.events.trusted(false);
        this.events.activity('busy');
        this.post({ type: 'compile', ...job });
    }

    private tick(): void {
        if (!this.isStarted) return;
        if (this.silentSeconds++ === 0) this.post({ type: 'ping' });
        if (this.silentSeconds > HOPELESS) {
            this.stop(`This script was stopped, as it did not answer for ${HOPELESS} seconds.`);
        } else if (this.silentSeconds > SUPERSEDED && this.waiting.length > 0) {
            this.restart(this.waiting);
        } else if (this.silentSeconds > SLOW) {
            this.calmSeconds = 0;
            this.events.trusted(false);
            this.events.activity('slow');
        }
    }

    private noteAnswer(): void {
        this.silentSeconds = 0;
        if (this.compiling) return;
        this.events.activity('idle');
        if (++this.calmSeconds === SLOW && !this.isStopped) this.events.trusted(true);
    }

    private finishCompiling(outcome: Outcome): void {
        const job = this.compiling;
        this.compiling = undefined;
        this.silentSeconds = 0;
        this.events.activity('idle');
        this.events.controls(outcome.controls);
        if (job && isGood(outcome)) this.undrawn = { ...job, system: outcome.system };
        if (job && !job.isFallback && this.waiting.length === 0)
            this.events.compiled(outcome, job.text);
        this.sendNext();
    }

    /** Browsers also take contexts away for reasons of their own. */
    private recoverContext(): void {
        const isRepeated = performance.now() < this.lastLoss + REPEATED_LOSS;
        this.lastLoss = performance.now();
        if (isRepeated) this.stop('This script was stopped, as the browser keeps resetting WebGL.');
        else
            this.restart([
                ...new Set([this.lastGood ?? [], this.latest ?? [], this.waiting].flat()),
            ]);
    }

    private receive(reply: Reply): void {
        switch (reply.type) {
            case 'started':
                this.isStarted = true;
                this.sendNext();
                break;
            case 'pong':
                this.noteAnswer();
                break;
            case 'compiling':
                this.latest = this.compiling;
                this.waiting = this.waiting.filter((job) => job !== this.latest);
                break;
            case 'compiled':
                this.finishCompiling(reply.outcome);
                break;
            case 'drawn':
                if (this.undrawn) this.events.proved(this.undrawn.text);
                this.lastGood = this.undrawn ?? this.lastGood;
                this.undrawn = undefined;
                this.events.drawn(reply.time, reply.count);
                break;
            case 'warning':
                this.events.warning(reply.message);
                break;
            case 'crashed':
                this.stop(`This script was stopped, as Mote failed on it (${reply.message}).`);
                break;
            case 'context-lost':
                this.recoverContext();
                break;
            case 'no-webgl':
                this.endWorker();
                this.events.unsupported();
                break;
        }
    }
}

export function isGood({ system, problems }: Outcome): boolean {
    return system !== '' && !problems.some(({ severity }) => severity === 'error');
}
