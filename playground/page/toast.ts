// Short messages that pass.
import { create, find } from './dom';

const SHOWN_MILLISECONDS = 7000;
const MOST_SHOWN = 3;

export function toast(message: string): void {
    const shelf = find('toasts', HTMLElement);
    const element = create('div', { className: 'toast' }, message);
    const dismiss = () => {
        element.remove();
    };
    element.addEventListener('click', dismiss);
    setTimeout(dismiss, SHOWN_MILLISECONDS);
    shelf.append(element);
    if (shelf.childElementCount > MOST_SHOWN) shelf.firstElementChild?.remove();
}
