// Saves a script: alone if it needs no other file, and otherwise in a zip with those that it does.
import { zipSync } from 'fflate';
import { SCRIPT_FILE } from '../protocol';
import { create } from './dom';
import { titleOf } from './drafts';

function save(name: string, content: BlobPart): void {
    const href = URL.createObjectURL(new Blob([content]));
    create('a', { href, download: name }).click();
    URL.revokeObjectURL(href);
}

export async function download(text: string, needs: File[]): Promise<void> {
    const stem = titleOf(text)
        .toLowerCase()
        .replace(/[/\\<>|?*]/g, '_');
    const name = `${stem}.particle`;
    if (needs.length === 0) {
        save(name, text);
        return;
    }
    // A script may import the example that it is named after.
    const isTaken = needs.some((file) => file.name.toLowerCase() === name);
    const entries: Record<string, Uint8Array> = {};
    for (const file of [new File([text], isTaken ? SCRIPT_FILE : name), ...needs])
        entries[file.name] = new Uint8Array(await file.arrayBuffer());
    // Scripts are small, and images are compressed already.
    save(`${stem}.zip`, new Uint8Array(zipSync(entries, { level: 0 })));
}
