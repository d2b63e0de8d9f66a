// The compiler's verdict, under the editor.
import { SCRIPT_FILE, type Outcome, type Problem } from '../protocol';
import { create, find, plural } from './dom';
import { describe } from './editor';

const MOST_LISTED = 50;
const GRAVEST_FIRST: Problem['severity'][] = ['error', 'warning', 'note'];

export function showStatus(
    state: 'busy' | 'ok' | 'stopped' | Problem['severity'],
    text: string,
): void {
    const status = find('status', HTMLElement);
    status.dataset.state = state;
    // A screen reader would repeat it at each key.
    if (status.textContent !== text) status.textContent = text;
}

function placeOf({ file, line, column }: Problem): string {
    const name = file === SCRIPT_FILE ? [] : [file];
    return [...name, ...(line > 0 ? [line, column] : [])].join(':');
}

export function listProblems(problems: Problem[], reveal: (problem: Problem) => void): void {
    const rows = GRAVEST_FIRST.flatMap((kind) =>
        problems.filter(({ severity }) => severity === kind),
    )
        .slice(0, MOST_LISTED)
        .map((problem) =>
            create(
                'button',
                {
                    className: `problem ${problem.severity}`,
                    title: problem.severity,
                    onclick: () => {
                        reveal(problem);
                    },
                },
                create('span', { className: 'place' }, placeOf(problem)),
                describe(problem),
            ),
        );
    find('problems', HTMLElement).replaceChildren(...rows);
}

export function summarise({ problems, system }: Outcome): void {
    const counts = GRAVEST_FIRST.map((kind) => ({
        kind,
        count: problems.filter(({ severity }) => severity === kind).length,
    })).filter(({ count }) => count > 0);
    const text = counts.map(({ kind, count }) => plural(count, kind)).join(', ');
    const gravest = counts[0]?.kind;
    if (gravest !== 'error' && !system)
        showStatus('warning', 'There is no particle_system to play');
    else showStatus(gravest ?? 'ok', text || 'No problems');
}
