// The dialog that gives a link to the script.
import { find, onClick } from './dom';
import { encodeScript, LinkError } from './link';
import { addressWith } from './session';
import { toast } from './toast';

export async function share(text: string): Promise<void> {
    try {
        find('link', HTMLInputElement).value = addressWith(`script=${await encodeScript(text)}`);
    } catch (error) {
        toast(error instanceof LinkError ? error.message : String(error));
        return;
    }
    find('copy', HTMLButtonElement).textContent = 'Copy';
    find('sharing', HTMLDialogElement).showModal();
    await copyLink();
}

/** Browsers offer the clipboard only to some pages, so the link is selected too. */
async function copyLink(): Promise<void> {
    const link = find('link', HTMLInputElement);
    link.focus();
    link.select();
    link.scrollLeft = 0;
    const button = find('copy', HTMLButtonElement);
    try {
        await navigator.clipboard.writeText(link.value);
        button.textContent = 'Copied';
    } catch {
        button.textContent = 'Selected';
    }
}

onClick('copy', () => void copyLink());
