// The cheat sheet. Its snippets are highlighted as the editor would.
import { highlightCode } from '@lezer/highlight';
import { create, find, onClick } from './dom';
import { moteHighlighting, moteLanguage } from './language';

interface Topic {
    title: string;
    /** With code between backticks. */
    text: string;
    snippet: string;
    /** Where the snippet goes: at the top of the file, or inside the system. */
    place: 'file' | 'system';
}

const TOPICS: Topic[] = [
    {
        title: 'A system',
        text: 'Emitters give birth to particles, and affectors change them. Always give a size and a `quota`, which is the most that can be alive.',
        place: 'file',
        snippet: `particle_system Fountain
{
    quota           5000
    blend           add
    particle_width  0.1
    particle_height 0.1
    emitter Point
    {
        direction     0 1 0
        angle         12
        velocity      9
        emission_rate 800
        time_to_live  4
    }
}`,
    },
    {
        title: 'Params and expressions',
        text: 'Inside the system, a `param` is an input, and gets a control. An `=` makes a setting an expression.',
        place: 'system',
        snippet: `param gravity = 9.8 range 0 30
affector LinearForce
{
    force_vector = vec3(sin(time), -gravity, 0)
}`,
    },
    {
        title: 'Handlers',
        text: 'They run for each particle. `life` goes from 0 at birth to 1 at death, and `curve` joins its pairs with straight lines.',
        place: 'system',
        snippet: `on spawn { size = random(0.05, 0.2) }
on update { colour.a = curve(life, 0.7: 1, 1: 0) }`,
    },
    {
        title: 'Attributes and events',
        text: 'An `attribute` gives each particle a value of your own. `when` fires as its condition turns true, and a signal gets a button.',
        place: 'system',
        snippet: `attribute push = random(1, 3)
when position.y < -1 { kill }
on signal gust { velocity.x += push }`,
    },
    {
        title: 'Pixel code',
        text: 'It paints each particle on the GPU. `uv` runs from 0 to 1 across the particle.',
        place: 'system',
        snippet: `on pixel
{
    let edge = distance(uv, vec2(0.5))
    pixel *= smoothstep(0.5, 0.2, edge)
}`,
    },
    {
        title: 'The view',
        text: 'The `preview` block sets the camera and the scene. With `hdr`, light above 1 blooms.',
        place: 'system',
        snippet: `preview
{
    hdr    true
    floor  0
    eye    0 3 9
    target 0 2 0
}`,
    },
];

function highlight({ snippet, place }: Topic): HTMLElement {
    const block = create('pre');
    block.dataset.place = place;
    highlightCode(
        snippet,
        moteLanguage.parser.parse(snippet),
        moteHighlighting,
        (text, className) => {
            block.append(create('span', { className }, text));
        },
        () => {
            block.append('\n');
        },
    );
    return block;
}

function explain(topic: Topic): HTMLElement {
    const words = topic.text.split('`').map((part, i) => (i % 2 ? create('code', {}, part) : part));
    return create(
        'section',
        {},
        create('h3', {}, topic.title),
        create('p', {}, ...words),
        highlight(topic),
    );
}

export function connectHelp(): void {
    onClick('open-help', () => {
        find('topics', HTMLElement).replaceChildren(...TOPICS.map(explain));
        find('help', HTMLDialogElement).showModal();
    });
}
