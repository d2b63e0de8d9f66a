// Small helpers for the document. Strings always go in as text, and never as markup.

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
    return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
    const button = find(id, HTMLButtonElement);
    button.addEventListener('click', action);
    return button;
}

/** One of the symbols in index.html. */
export function icon(name: string): SVGSVGElement {
    const namespace = 'http://www.w3.org/2000/svg';
    const svg = document.createElementNS(namespace, 'svg');
    svg.ariaHidden = 'true';
    svg.appendChild(document.createElementNS(namespace, 'use')).setAttribute('href', `#i-${name}`);
    return svg;
}

export function iconButton(name: string, label: string, onclick: () => void): HTMLButtonElement {
    return create(
        'button',
        { className: 'icon', title: label, ariaLabel: label, onclick },
        icon(name),
    );
}

export function plural(count: number, noun: string): string {
    return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
