// The examples and the user's drafts: in a strip under the picture, and in full in a dialog.
import { examples, type Example } from 'mote:examples';
import { create, find, icon, iconButton, onClick } from './dom';
import { deleteDraft, listDrafts, saveDraft, titleOf, type Draft } from './drafts';
import { fromDraft, fromExample, keyOf, type Script } from './session';

const DRAFTS_IN_STRIP = 3;

export function nameOfExample({ name }: Example): string {
    return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

function thumbnail(name: string | undefined): HTMLElement {
    const picture = create('span', { className: 'thumbnail' });
    if (examples.some((example) => example.name === name))
        picture.append(
            create('img', {
                loading: 'lazy',
                alt: '',
                draggable: false,
                src: `gallery/${name ?? ''}.webp`,
            }),
        );
    else picture.append(icon('code'));
    return picture;
}

export class Gallery {
    private readonly dialog = find('gallery', HTMLDialogElement);
    private readonly strip = find('strip', HTMLElement);
    private readonly draftsInStrip = create('span');
    private current = '';

    constructor(private readonly open: (script: Script) => void) {
        this.strip.append(
            this.draftsInStrip,
            ...examples.map((example) => this.exampleCard(example)),
        );
        this.strip.addEventListener('wheel', ({ deltaY }) => (this.strip.scrollLeft += deltaY), {
            passive: true,
        });
        onClick('open-gallery', () => {
            this.fillDialog();
            this.dialog.showModal();
        });
    }

    /** Marks the script that is open, and lists the drafts anew. */
    follow(script: Script): void {
        this.current = keyOf(script);
        this.listDraftsInStrip();
        this.strip
            .querySelector('[aria-current=true]')
            ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }

    private listDraftsInStrip(): void {
        this.draftsInStrip.replaceChildren(
            ...listDrafts()
                .slice(0, DRAFTS_IN_STRIP)
                .map((draft) => this.draftCard(draft)),
        );
        for (const card of this.strip.querySelectorAll<HTMLElement>('.card'))
            card.ariaCurrent = String(card.dataset.key === this.current);
    }

    private card(
        key: string,
        picture: HTMLElement,
        title: string,
        text: string,
        choose: () => Script,
    ): HTMLElement {
        const card = create(
            'button',
            { className: 'card', ariaCurrent: String(key === this.current) },
            picture,
            create('strong', {}, title),
            create('small', {}, text),
        );
        card.dataset.key = key;
        card.addEventListener('click', () => {
            this.dialog.close();
            this.open(choose());
        });
        return card;
    }

    private exampleCard(example: Example): HTMLElement {
        const script = fromExample(example);
        return this.card(
            keyOf(script),
            thumbnail(example.name),
            nameOfExample(example),
            example.summary,
            () => script,
        );
    }

    private draftCard(draft: Draft): HTMLElement {
        const picture = thumbnail(draft.origin);
        picture.append(create('em', {}, 'Draft'));
        const date = new Date(draft.modified).toLocaleString(undefined, {
            dateStyle: 'medium',
            timeStyle: 'short',
        });
        // The draft may have been edited since the card was made.
        const choose = () => fromDraft(listDrafts().find(({ id }) => id === draft.id) ?? draft);
        return this.card(
            keyOf(fromDraft(draft)),
            picture,
            titleOf(draft.text),
            `Edited ${date}`,
            choose,
        );
    }

    /** A deleted draft can be brought back until the dialog closes. The open one stays. */
    private draftCell(draft: Draft): HTMLElement {
        const cell = create('div', { className: 'cell' }, this.draftCard(draft));
        const restore = () => {
            saveDraft(draft);
            cell.replaceWith(this.draftCell(draft));
            this.listDraftsInStrip();
        };
        const remove = () => {
            deleteDraft(draft.id);
            cell.replaceChildren(
                create(
                    'button',
                    { className: 'deleted', onclick: restore },
                    icon('undo'),
                    'Undo deleting',
                ),
            );
            this.listDraftsInStrip();
        };
        if (keyOf(fromDraft(draft)) !== this.current)
            cell.append(iconButton('close', `Delete ${titleOf(draft.text)}`, remove));
        return cell;
    }

    private fillDialog(): void {
        const sections = new Map([
            ['Your drafts', listDrafts().map((draft) => this.draftCell(draft))],
        ]);
        for (const example of examples)
            sections.set(example.section, [
                ...(sections.get(example.section) ?? []),
                this.exampleCard(example),
            ]);
        find('sections', HTMLElement).replaceChildren(
            ...[...sections]
                .filter(([, cards]) => cards.length > 0)
                .map(([title, cards]) =>
                    create(
                        'section',
                        {},
                        create('h3', {}, title),
                        create('div', { className: 'cards' }, ...cards),
                    ),
                ),
        );
    }
}
