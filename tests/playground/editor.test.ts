// Typing, and what the compiler says of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, linkTo, openTab } from './browser';
import { coloured, square } from './scripts';

test('the editor', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;
    const texts = (selector: string) => page.locator(`#script ${selector}`).allTextContents();
    await tab.open(linkTo(coloured('1, 0, 0')));
    await tab.expectColour('r');

    await t.test('the effect follows the text', async () => {
        const statuses = await tab.watch('#status');
        await tab.replaceScript(coloured('0, 1, 0'));
        await tab.expectColour('g');
        await tab.expect('#status', 'No problems');
        assert.deepEqual(await statuses(), ['Compiling…', 'No problems']);
    });

    await t.test('highlights by the grammar, which knows code from words', async () => {
        await tab.replaceScript('// Hi\nmaterial M { lighting on }\non spawn { life = sin(2.5) }');
        await tab.expect('.mote-comment', '// Hi');
        assert.deepEqual(await texts('.mote-keyword'), ['on spawn']);
        assert.deepEqual(await texts('.mote-constant'), ['on', '2.5']);
        assert.deepEqual(await texts('.mote-builtin'), ['life']);
        assert.deepEqual(await texts('.mote-call'), ['sin']);
    });

    await t.test('a broken script leaves the last good effect', async () => {
        for (const text of [
            square('on spawn { colour = ( }'),
            square('on spawn { colour = nothing }'),
            '',
        ]) {
            await tab.replaceScript(coloured('0, 1, 0'));
            await tab.expect('#status', 'No problems');
            await tab.replaceScript(`${text} `);
            await tab.expect('#badge', 'last version that worked');
            await tab.expect('#figures', '1 particle');
            await tab.expectColour('g');
        }
    });

    await t.test('underlines an error after wide characters, and gives its hint', async () => {
        await tab.replaceScript(square('on spawn { /* é🔥🔥 */ colour = positoin }'));
        await tab.expect('#status', '1 error');
        assert.deepEqual(await texts('.cm-lintRange-error'), ['positoin']);
        await page.locator('.cm-lintRange-error').first().hover();
        await tab.expect('.cm-tooltip .hint', "did you mean 'position'?");
        await page.locator('.problem', { hasText: "did you mean 'position'?" }).click();
        assert.equal(await page.evaluate(() => getSelection()?.toString()), 'positoin');
    });

    await t.test('underlines a warning, and runs the rest', async () => {
        await tab.replaceScript(square('affector ColourFader { alhpa -1 }'));
        await tab.expect('#status', '1 warning');
        assert.deepEqual(await texts('.cm-lintRange-warning'), ['alhpa']);
        await tab.expectColour('rgb');
    });

    await t.test('keeps the line being typed above the list of problems', async () => {
        await tab.replaceScript(square('') + '\n'.repeat(80));
        await tab.expect('#status', 'No problems');
        await page.locator('#script .cm-content').press('Control+End');
        await page.keyboard.insertText('const a = ');
        await tab.expect('#status', 'error');
        await page.waitForFunction(() => {
            const bottomOf = (name: string) =>
                document.querySelector(`#script ${name}`)?.getBoundingClientRect().bottom ?? NaN;
            return bottomOf('.cm-activeLine') <= bottomOf('.cm-scroller') + 1;
        });
    });

    await t.test('finds errors in the systems that do not play', async () => {
        await tab.replaceScript(`${square('')}\n${square('on spawn { size = nothing }', 'Other')}`);
        await tab.expect('.problem.error', 'nothing');
    });

    await t.test(
        'follows a system that is renamed, and lets one of several be chosen',
        async () => {
            await tab.replaceScript(
                `${coloured('0, 0, 1', 'Blue')}\n${coloured('1, 1, 0', 'Yellow')}`,
            );
            await tab.expectColour('b');
            assert.deepEqual(await page.locator('#strip .card:has(em) strong').allTextContents(), [
                'Blue',
            ]);
            await page.getByLabel('System').selectOption('Yellow');
            await tab.expectColour('rg');
            await tab.replaceScript(
                `${coloured('0, 0, 1', 'Blue')}\n${coloured('1, 0, 1', 'Yellow')}`,
            );
            await tab.expectColour('rb');
        },
    );

    await t.test('shows what the script imports', async () => {
        await tab.replaceScript(`import * from "common.particle"\n${square('')}`);
        await tab.press('common.particle');
        await tab.expect('#import', 'const y_axis');
        await tab.press('script.particle');
    });

    await t.test('the snippets of the help compile together', async () => {
        await tab.press('Help');
        await tab.expect('#help .mote-keyword', 'on spawn');
        const system = await page.locator('#help [data-place=file]').innerText();
        const parts = await page.locator('#help [data-place=system]').allInnerTexts();
        await page.keyboard.press('Escape');
        await tab.replaceScript(system);
        await tab.expect('#status', 'No problems');
        await tab.expect('#no-controls', 'param');
        await tab.replaceScript(system.replace(/}$/, `${parts.join('\n')}\n}`));
        await tab.expect('#status', 'No problems');
        await tab.expect('#controls', 'gravity');
    });

    await t.test('markup in a script stays text', async () => {
        const markup = '<img/src=x/onerror=alert(1)>';
        await tab.replaceScript(square(`${markup} 1`, markup));
        await tab.expect('.problem', markup);
        await tab.expect('#title', markup);
        await tab.press('Gallery');
        await tab.expect('#gallery .card', markup);
        await page.keyboard.press('Escape');
        assert.equal(await page.locator('[onerror]').count(), 0);
    });

    await t.test('indents between braces', async () => {
        await tab.replaceScript('group ');
        await page.keyboard.type('{\nx');
        await eventually(async () => {
            assert.equal(await tab.script(), 'group {\n    x\n}');
        });
    });
});
