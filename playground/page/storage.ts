// localStorage, which may be full or forbidden. What it refuses is kept until the page closes.

const PREFIX = 'mote.';
const refused = new Map<string, string>();

function attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
        return use(localStorage);
    } catch {
        return undefined;
    }
}

export function load(key: string): string | undefined {
    return refused.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

export function store(key: string, value: string): void {
    refused.set(key, value);
    attempt((storage) => {
        storage.setItem(PREFIX + key, value);
        refused.delete(key);
    });
}

export function discard(key: string): void {
    refused.delete(key);
    attempt((storage) => {
        storage.removeItem(PREFIX + key);
    });
}

export function keys(): string[] {
    const stored = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...refused.keys()])];
}

/** The keys whose values will go with the page. */
export function refusedKeys(): string[] {
    return [...refused.keys()];
}
