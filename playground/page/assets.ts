// The images and materials that the user has added. They lie beside every script, and outlast the page.
import { createStore, del, entries, set, type UseStore } from 'idb-keyval';
import { isScriptName } from '../protocol';
import { create, find, icon, iconButton, onClick } from './dom';
import { MAX_SCRIPT_BYTES } from './link';
import { toast } from './toast';

const MAX_IMAGE_BYTES = 32 << 20;
const MAX_IMAGE_SIDE = 4096;

export interface AssetEvents {
    /** With no content, the file has been removed. */
    changed(name: string, content?: Blob): void;
    chosen(spelling: string): void;
    scriptAdded(text: string): void;
}

/** Says why the file cannot be used, if it cannot. */
async function findFault(file: File): Promise<string | undefined> {
    if (isScriptName(file.name))
        return file.size > MAX_SCRIPT_BYTES
            ? `is over the limit of ${MAX_SCRIPT_BYTES >> 10} KB`
            : undefined;
    if (file.size > MAX_IMAGE_BYTES) return `is over the limit of ${MAX_IMAGE_BYTES >> 20} MB`;
    const bitmap = await createImageBitmap(file).catch(() => undefined);
    if (!bitmap) return 'is not an image that this browser can read; try PNG or JPEG';
    const side = Math.max(bitmap.width, bitmap.height);
    bitmap.close();
    return side > MAX_IMAGE_SIDE
        ? `is over the limit of ${MAX_IMAGE_SIDE} pixels on a side`
        : undefined;
}

function spell(name: string): string {
    return /^[\w.-]+$/.test(name) ? name : `"${name}"`;
}

export class Assets {
    private readonly chips = new Map<string, HTMLElement>();
    private readonly contents = new Map<string, Blob>();
    private opened?: UseStore;

    constructor(private readonly events: AssetEvents) {
        const picker = find('picker', HTMLInputElement);
        onClick('add-image', () => {
            picker.click();
        });
        picker.addEventListener('change', () => {
            void this.addAll([...(picker.files ?? [])]);
            picker.value = '';
        });
        this.acceptDrops();
    }

    private get store(): UseStore {
        return (this.opened ??= createStore('mote', 'files'));
    }

    contentOf(name: string): Blob | undefined {
        return this.contents.get(name);
    }

    async restore(): Promise<void> {
        try {
            for (const [name, content] of await entries<string, Blob>(this.store))
                this.show(name, content);
        } catch {
            // Storage is forbidden, so nothing was kept.
        }
    }

    private acceptDrops(): void {
        const { classList } = document.body;
        const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;
        addEventListener('dragover', (event) => {
            if (!hasFiles(event)) return;
            event.preventDefault();
            classList.add('dropping');
        });
        addEventListener('dragleave', ({ relatedTarget }) => {
            if (!relatedTarget) classList.remove('dropping');
        });
        addEventListener('drop', (event) => {
            classList.remove('dropping');
            if (!hasFiles(event)) return;
            event.preventDefault();
            void this.addAll([...(event.dataTransfer?.files ?? [])]);
        });
    }

    private async addAll(files: File[]): Promise<void> {
        for (const file of files)
            await this.add(file).catch(() => {
                toast(`${file.name} could not be read.`);
            });
    }

    private async add(file: File): Promise<void> {
        const fault = await findFault(file);
        if (fault) {
            toast(`${file.name} ${fault}.`);
        } else if (/\.particle2?$/i.test(file.name)) {
            this.events.scriptAdded(await file.text());
        } else {
            // A copy, since a File goes stale when the one on the disk changes.
            const content = new Blob([await file.arrayBuffer()], { type: file.type });
            const isKept = await this.keep(file.name, content);
            this.show(file.name, content);
            if (!isKept)
                toast(`The browser refused to store ${file.name}, so it will go with this page.`);
            else if (isScriptName(file.name))
                toast(`Added ${file.name}. Scripts can now use its materials.`);
            else toast(`Added ${file.name}. To use it, write: material ${spell(file.name)}`);
        }
    }

    /** With no content, forgets the file. False if the browser refused. */
    private async keep(name: string, content?: Blob): Promise<boolean> {
        try {
            await (content ? set(name, content, this.store) : del(name, this.store));
            return true;
        } catch {
            return false;
        }
    }

    private removeChip(name: string): void {
        const chip = this.chips.get(name);
        URL.revokeObjectURL(chip?.querySelector('img')?.src ?? '');
        chip?.remove();
        this.chips.delete(name);
        this.contents.delete(name);
    }

    private show(name: string, content: Blob): void {
        const picture = isScriptName(name)
            ? icon('code')
            : create('img', { alt: '', draggable: false, src: URL.createObjectURL(content) });
        const insert = () => {
            this.events.chosen(spell(name));
        };
        const remove = () => {
            void this.keep(name).then(() => {
                this.removeChip(name);
                this.events.changed(name);
            });
        };
        const chip = create(
            'span',
            { className: 'chip' },
            create('button', { title: 'Insert this name', onclick: insert }, picture, name),
            iconButton('close', `Remove ${name}`, remove),
        );
        this.removeChip(name);
        this.chips.set(name, chip);
        this.contents.set(name, content);
        find('assets', HTMLElement).append(chip);
        this.events.changed(name, content);
    }
}
