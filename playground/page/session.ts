// Which script is open. An example or a link becomes a draft at its first edit, and the browser's
// history holds the choice, so that reloading and going back both work.
import { examples, type Example } from 'mote:examples';
import { listDrafts, loadDraft, newDraftId, saveDraft, type Draft } from './drafts';
import { decodeScript, LinkError } from './link';
import { toast } from './toast';

const FIRST_EXAMPLE = 'portal';

export type Script =
    | { kind: 'example'; text: string; example: Example }
    | { kind: 'draft'; text: string; draft: Draft }
    | { kind: 'link'; text: string };

export function keyOf(script: Script): string {
    if (script.kind === 'example') return `example ${script.example.name}`;
    return script.kind === 'draft' ? `draft ${script.draft.id}` : 'link';
}

export function fromExample(example: Example): Script {
    return { kind: 'example', text: example.text, example };
}

export function fromDraft(draft: Draft): Script {
    return { kind: 'draft', text: draft.text, draft };
}

export function addressWith(fragment: string): string {
    return Object.assign(new URL(location.href), { hash: fragment }).href;
}

function record(script: Script, how: 'pushState' | 'replaceState'): void {
    if (script.kind === 'draft') history[how]({ draft: script.draft.id }, '', addressWith(''));
    if (script.kind === 'example')
        history[how](null, '', addressWith(`example=${script.example.name}`));
}

function findExample(name: string): Script | undefined {
    const example = examples.find((candidate) => candidate.name === name);
    return example && fromExample(example);
}

async function readAddress(): Promise<Script | undefined> {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const code = fragment.get('script');
    if (code !== null) return { kind: 'link', text: await decodeScript(code) };
    const name = fragment.get('example');
    if (name !== null) {
        const example = findExample(name);
        if (!example) throw new LinkError('The gallery does not have the example in this link.');
        return example;
    }
    const draft = loadDraft((history.state as { draft?: string } | null)?.draft ?? '');
    return draft && fromDraft(draft);
}

function latestScript(): Script {
    const [draft] = listDrafts();
    return draft ? fromDraft(draft) : (findExample(FIRST_EXAMPLE) ?? { kind: 'link', text: '' });
}

export class Session {
    script: Script = { kind: 'link', text: '' };
    private hasOpened = false;
    private lastGood?: string;

    constructor(private readonly onOpen: (script: Script) => void) {
        addEventListener('popstate', () => void this.followAddress());
    }

    async followAddress(): Promise<void> {
        const address = location.href;
        const script = await readAddress().catch((error: unknown) => {
            toast(error instanceof LinkError ? error.message : String(error));
        });
        if (location.href !== address) return;
        if (script) this.show(script);
        else if (!this.hasOpened) this.show(latestScript());
        record(this.script, 'replaceState');
    }

    open(script: Script): void {
        record(script, 'pushState');
        this.show(script);
    }

    /** A draft that has just that text already serves. */
    openNew(text: string): void {
        const same = listDrafts().find((draft) => draft.text === text);
        const draft = { id: newDraftId(), ...same, text, modified: Date.now() };
        saveDraft(draft);
        this.open(fromDraft(draft));
    }

    /** Saves at once. True if the text went into a new draft. */
    edit(text: string): boolean {
        const old = this.script;
        // If another tab has changed the draft, that tab's text is kept too.
        const isOwn = old.kind === 'draft' && loadDraft(old.draft.id)?.text === old.text;
        const draft = {
            id: isOwn ? old.draft.id : newDraftId(),
            text,
            lastGood: this.lastGood,
            origin:
                old.kind === 'draft'
                    ? old.draft.origin
                    : old.kind === 'example'
                      ? old.example.name
                      : undefined,
            modified: Date.now(),
        };
        saveDraft(draft);
        this.script = fromDraft(draft);
        if (!isOwn) record(this.script, 'replaceState');
        return !isOwn;
    }

    /** Notes that the text, as it now is, runs. */
    noteGood(): void {
        const { script } = this;
        this.lastGood = script.text;
        if (script.kind === 'draft' && loadDraft(script.draft.id)?.text === script.text)
            saveDraft({ ...script.draft, lastGood: undefined });
    }

    private show(script: Script): void {
        this.hasOpened = true;
        this.script = script;
        this.lastGood = script.kind === 'draft' ? script.draft.lastGood : undefined;
        this.onOpen(script);
    }
}
