// Joins the parts of the page.
import type { Command, Outcome } from '../protocol';
import { Assets } from './assets';
import { Controls } from './controls';
import { find, onClick } from './dom';
import { download } from './download';
import { hasUnsavedDrafts, titleOf } from './drafts';
import { Editor } from './editor';
import { loadEngine, NO_WEBGL } from './engine';
import { Gallery, nameOfExample } from './gallery';
import { connectHelp } from './help';
import { listProblems, showStatus, summarise } from './problems';
import { isGood, Runner, type RunnerEvents } from './runner';
import { keyOf, Session, type Script } from './session';
import { share } from './share';
import { Stage, type Notice } from './stage';
import starter from './starter.particle';
import { discard, load, store } from './storage';
import { toast } from './toast';

/** Milliseconds between the last key and compiling. */
const TYPING_PAUSE = 250;

/** The key of the script that is running and has yet to prove harmless. If the page opens to find
 * it there, that script hung or crashed the last one, and waits to be asked. */
const SUSPECT = 'suspect';

const send = (command: Command): void => {
    if (command.type !== 'point' || controls.hasPointer) runner?.send(command);
};
const session = new Session(showScript);
const editor = new Editor(followEdit, () => {
    compile();
    stage.restart();
});
const stage = new Stage(send, (system) => {
    compile({ system });
});
const controls = new Controls(send);
const gallery = new Gallery((script) => {
    session.open(script);
});
const assets = new Assets({
    changed(name, content) {
        send({ type: 'file', name, content });
        if (isReady) compileSoon();
    },
    chosen(spelling) {
        editor.insert(spelling);
    },
    scriptAdded(text) {
        session.openNew(text);
    },
});

let runner: Runner | undefined;
let suspect = load(SUSPECT);
let isReady = false; /* to compile */
let isNewScript = true;
let isBlank = true; /* the picture */
let latest: { outcome: Outcome; text: string } | undefined; /* of the script that is open */
let badge = ''; /* what the picture says of itself, when nothing is more pressing */
let timer: number | undefined;

function showCompiling(): void {
    showStatus('busy', 'Compiling…');
    if (isBlank) stage.showCaption('Compiling…');
}

function notePicture(): void {
    if (!isBlank) return;
    isBlank = false;
    stage.showCaption('');
    stage.showBadge(badge);
}

function compile({ system = '', fallback }: { system?: string; fallback?: string } = {}): void {
    clearTimeout(timer);
    if (!runner || !isReady) return;
    const { script } = session;
    const startTime = !stage.isPaused ? 0 : script.kind === 'example' ? script.example.time : 2;
    suspect = undefined;
    stage.showNotice();
    showCompiling();
    runner.run({ text: editor.text, system, isNewScript, startTime }, fallback);
    isNewScript = false;
}

function compileSoon(): void {
    clearTimeout(timer);
    if (runner && isReady) showCompiling();
    timer = window.setTimeout(compile, TYPING_PAUSE);
}

function hold(title: string, text: string): void {
    showStatus('stopped', 'Stopped');
    isBlank = true;
    controls.offerHint(false);
    stage.showNotice({
        title,
        text,
        action: {
            label: 'Run it again',
            run: () => {
                compile();
            },
        },
    });
}

function runScript(): void {
    const { script } = session;
    if (!runner || !isReady) return;
    if (suspect === keyOf(script))
        hold(
            'This script is on hold',
            'It stopped responding the last time that it ran. Your text is safe, and any edit runs it again.',
        );
    else compile({ fallback: script.kind === 'draft' ? script.draft.lastGood : undefined });
}

function showTitle(): void {
    const { script } = session;
    const title = script.kind === 'example' ? nameOfExample(script.example) : titleOf(script.text);
    const kind = { example: 'Example', link: 'Shared script', draft: 'Draft, saved' }[script.kind];
    const isUnsaved = script.kind === 'draft' && hasUnsavedDrafts();
    document.title = `${title} · Mote playground`;
    find('title', HTMLElement).textContent = title;
    find('kind', HTMLElement).textContent = isUnsaved ? 'Not saved' : kind;
    find('unsaved', HTMLElement).hidden = !hasUnsavedDrafts();
}

function showScript(script: Script): void {
    isNewScript = true;
    latest = undefined;
    controls.offerHint(false);
    editor.open(script.text);
    listProblems([], () => undefined);
    stage.showSystems([], '');
    showTitle();
    gallery.follow(script);
    runScript();
}

function followEdit(text: string): void {
    const isRenamed = titleOf(text) !== titleOf(session.script.text);
    if (session.edit(text) || isRenamed) gallery.follow(session.script);
    showTitle();
    compileSoon();
}

function showOutcome(outcome: Outcome, text: string): void {
    if (text !== editor.text) return; /* another outcome is on its way */
    latest = { outcome, text };
    editor.annotate(outcome.problems, outcome.imports);
    listProblems(outcome.problems, (problem) => {
        editor.reveal(problem);
    });
    summarise(outcome);
    if (stage.isPaused) stage.clearFigures();
    if (isGood(outcome)) stage.showSystems(outcome.systems, outcome.system);
    if (isGood(outcome)) controls.offerHint(true);
    const fault = isBlank ? 'The script has a problem' : 'Showing the last version that worked';
    badge = isGood(outcome) ? '' : fault;
    if (!isBlank) stage.showBadge(badge);
    else if (outcome.problems.some(({ severity }) => severity === 'error'))
        stage.showCaption('The script has errors. Its effect appears here once they are mended.');
    else stage.showCaption(isGood(outcome) ? 'Starting…' : 'The script has no system to play.');
}

/** The user's own files come before the examples', as they do for the compiler. */
function neededFiles({ files, imports }: Outcome): File[] {
    return files.flatMap((name) => {
        const content = assets.contentOf(name) ?? imports.find((file) => file.name === name)?.text;
        return content === undefined ? [] : new File([content], name);
    });
}

function downloadScript(): void {
    if (latest?.text !== editor.text)
        toast('This text has not been compiled, so the download may lack files that it uses.');
    download(editor.text, latest ? neededFiles(latest.outcome) : []).catch(() => {
        toast('The files of this script could not be read.');
    });
}

function giveUp(notice: Notice): void {
    runner = undefined;
    discard(SUSPECT);
    document.body.classList.add('unsupported');
    showStatus('stopped', 'Not running');
    stage.showNotice(notice);
}

const events: RunnerEvents = {
    compiled: showOutcome,
    controls(list) {
        controls.show(list);
    },
    drawn(time, count) {
        if (count > 0) notePicture();
        stage.showFigures(time, count);
    },
    proved(text) {
        notePicture();
        if (text === editor.text) session.noteGood();
    },
    activity(state) {
        stage.view.ariaBusy = String(state !== 'idle');
        const stop = () => runner?.stop('You stopped this script.');
        if (state === 'slow')
            stage.showBadge('This script is taking a while', { label: 'Stop', run: stop });
        if (state === 'idle') stage.showBadge(isBlank ? '' : badge);
    },
    trusted(isTrusted) {
        if (isTrusted) discard(SUSPECT);
        else store(SUSPECT, keyOf(session.script));
    },
    stopped(reason) {
        hold('Stopped', `${reason} Your text is safe, and any edit runs it again.`);
    },
    warning: toast,
    unsupported() {
        giveUp(NO_WEBGL);
    },
};

function connectPage(): void {
    onClick('new', () => {
        session.openNew(starter);
    });
    onClick('download', downloadScript);
    connectHelp();
    onClick('share', () => void share(editor.text));
    for (const dialog of document.querySelectorAll('dialog'))
        dialog.addEventListener('click', ({ target }) => {
            if (target === dialog) dialog.close();
        });
    addEventListener('beforeunload', (event) => {
        if (hasUnsavedDrafts()) event.preventDefault();
    });
    addEventListener('pagehide', () => {
        if (runner?.isHealthy && !isNewScript) discard(SUSPECT);
    });
}

async function start(): Promise<void> {
    connectPage();
    const [engine] = await Promise.all([loadEngine(), session.followAddress()]);
    if ('title' in engine) giveUp(engine);
    else runner = new Runner(engine, stage.view, events);
    stage.sendSettings();
    await assets.restore();
    isReady = true;
    runScript();
}

void start();
