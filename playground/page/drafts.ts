// What the user has typed. Each draft has a key of its own, so that tabs do not undo each other.
import { discard, keys, load, refusedKeys, store } from './storage';

const PREFIX = 'draft.';

export interface Draft {
    id: string;
    text: string;
    /** The last text that ran, while that differs. It plays if the draft is opened broken. */
    lastGood?: string;
    /** The name of the example that it began as. */
    origin?: string;
    /** As Date.now() counts. */
    modified: number;
}

export function newDraftId(): string {
    return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export function loadDraft(id: string): Draft | undefined {
    try {
        const draft = JSON.parse(load(PREFIX + id) ?? '') as Partial<Draft>;
        return typeof draft.text === 'string'
            ? { modified: 0, ...draft, id, text: draft.text }
            : undefined;
    } catch {
        return undefined;
    }
}

export function saveDraft(draft: Draft): void {
    store(PREFIX + draft.id, JSON.stringify(draft));
}

export function deleteDraft(id: string): void {
    discard(PREFIX + id);
}

/** The newest first. */
export function listDrafts(): Draft[] {
    return keys()
        .filter((key) => key.startsWith(PREFIX))
        .flatMap((key) => loadDraft(key.slice(PREFIX.length)) ?? [])
        .sort((a, b) => b.modified - a.modified);
}

export function hasUnsavedDrafts(): boolean {
    return refusedKeys().some((key) => key.startsWith(PREFIX));
}

/** A script goes by the name of its first system. */
export function titleOf(text: string): string {
    return /^particle_system[ \t]+"?([^\s{:"]{1,60})/m.exec(text)?.[1] ?? 'Untitled';
}
