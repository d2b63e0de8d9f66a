// Slow scripts, crashes, lost contexts, and browsers that cannot run Mote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Route } from 'playwright-core';
import { ADDRESS, eventually, launch, linkTo, openTab, type Tab } from './browser';
import { coloured, ENDLESS } from './scripts';

/** Lets that many of the watchdog's seconds pass, again and again, until the element shows that. */
async function hurryUntil(
    { page }: Tab,
    seconds: number,
    selector: string,
    text: RegExp,
): Promise<void> {
    await eventually(async () => {
        await page.evaluate((count) => {
            for (let i = 0; i < count; i++) tick();
        }, seconds);
        assert.match((await page.locator(selector).textContent()) ?? '', text);
    });
}

/** Makes the worker's next frame do what a driver or a fault in the module might. */
async function spoilNextFrame(tab: Tab, how: 'lose the context' | 'trap'): Promise<void> {
    await tab.page
        .workers()
        .at(-1)
        ?.evaluate((fault) => {
            WebGL2RenderingContext.prototype.clear = function (this: WebGL2RenderingContext) {
                if (fault === 'trap') throw new WebAssembly.RuntimeError('unreachable');
                this.getExtension('WEBGL_lose_context')?.loseContext();
            };
        }, how);
}

test('a script that never finishes a step', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;
    await tab.open(linkTo(coloured('1, 0, 0')));

    await t.test('holds up no typing, and gives way to the next text', async () => {
        await tab.replaceScript(ENDLESS);
        await tab.expect('#status', 'No problems');
        await hurryUntil(tab, 3, '#badge', /taking a while/);
        await tab.replaceScript(coloured('0, 1, 0'));
        await tab.expect('#script', '0, 1, 0');
        await hurryUntil(tab, 1, '#badge', /^$/);
        await tab.expectColour('g');
        await tab.expect('#figures', '1 particle');
    });

    await t.test('is stopped in the end, and the last good effect comes back', async () => {
        await tab.replaceScript(ENDLESS);
        await tab.expect('#status', 'No problems');
        await hurryUntil(tab, 7, '#notice', /did not answer/);
        await tab.expect('#notice', 'did not answer');
        await tab.expectColour('g');
    });

    await t.test('waits to be asked after a reload, and can be stopped', async () => {
        await page.reload();
        await tab.expect('#notice', 'on hold');
        assert.equal(await tab.script(), ENDLESS);
        await tab.press('Run it again');
        await tab.expect('#status', 'No problems');
        await hurryUntil(tab, 3, '#badge', /taking a while/);
        await tab.press('Stop');
        await tab.expect('#notice', 'You stopped');
    });
});

test('when the script or the worker fails', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;

    await t.test('a picture with nothing to show says why', async () => {
        const held = new Promise<Route>((resolve) => void page.route('**/worker.js', resolve));
        await page.goto(ADDRESS + linkTo(coloured('nothing')));
        await tab.expect('#caption', 'Compiling…');
        assert.ok(await page.locator('#no-controls').isHidden());
        await (await held).continue();
        await page.unrouteAll();
        await tab.expect('#caption', 'has errors');
        await tab.replaceScript(coloured('1, 0, 0'));
        await tab.expect('#figures', '1 particle');
        assert.ok(await page.locator('#caption').isHidden());
    });

    await t.test('a crash is told of, and an edit runs the script again', async () => {
        await spoilNextFrame(tab, 'trap');
        await tab.replaceScript(coloured('0, 1, 0'));
        await tab.expect('#notice', 'unreachable');
        assert.equal(await tab.script(), coloured('0, 1, 0'));
        await tab.expectColour('r');
        await tab.replaceScript(coloured('0, 0, 1'));
        await tab.expectColour('b');
        assert.ok(await tab.page.locator('#notice').isHidden());
    });

    await t.test('a lost context is replaced, but not over and over', async () => {
        // However long the test takes, the second loss comes soon after the first.
        await page.evaluate(() => {
            performance.now = () => 0;
        });
        await spoilNextFrame(tab, 'lose the context');
        await tab.replaceScript(coloured('1, 1, 0'));
        await tab.expectColour('rg');
        await spoilNextFrame(tab, 'lose the context');
        await tab.press('Reset the camera');
        await tab.expect('#notice', 'keeps resetting WebGL');
        assert.equal(await tab.script(), coloured('1, 1, 0'));
    });
});

test('without WebGL 2 the page says so, and the editor works', async (t) => {
    const tab = await openTab(
        t,
        {},
        await launch('--disable-gpu', '--disable-software-rasterizer'),
    );
    await tab.page.goto(ADDRESS);
    await tab.expect('#title', 'Portal');
    await tab.expect('#notice', 'WebGL 2 is not available');
    await tab.replaceScript('// Kept');
    await tab.page.reload();
    await tab.expect('#notice', 'WebGL 2 is not available');
    assert.equal(await tab.script(), '// Kept');
});
