// Slow scripts, crashes, lost contexts, and browsers that cannot run Mote.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADDRESS, eventually, launch, linkTo, openTab, type Tab } from './browser';
import { coloured, ENDLESS } from './scripts';

/** Lets the page's seconds pass, one by one, until that text shows. */
async function hurryUntil({ page }: Tab, selector: string, text: string): Promise<void> {
    await eventually(async () => {
        await page.clock.runFor(1000);
        assert.ok(await page.locator(selector, { hasText: text }).isVisible());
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
    await page.clock.install();
    await tab.open(linkTo(coloured('1, 0, 0')));

    await t.test('holds up no typing, and gives way to the next text', async () => {
        await tab.replaceScript(ENDLESS);
        await hurryUntil(tab, '#badge', 'taking a while');
        await tab.replaceScript(coloured('0, 1, 0'));
        await tab.expect('#script', '0, 1, 0');
        await page.clock.runFor(4000);
        await tab.expectColour('g');
    });

    await t.test('is stopped in the end, and the last good effect comes back', async () => {
        await tab.replaceScript(ENDLESS);
        await hurryUntil(tab, '#notice', 'did not answer');
        await tab.expectColour('g');
    });

    await t.test('waits to be asked after a reload, and can be stopped', async () => {
        await page.reload();
        await tab.expect('#notice', 'on hold');
        assert.equal(await tab.script(), ENDLESS);
        await tab.press('Run it again');
        await hurryUntil(tab, '#badge', 'taking a while');
        await tab.press('Stop');
        await tab.expect('#notice', 'You stopped');
    });
});

test('when the worker fails', async (t) => {
    const tab = await openTab(t);
    await tab.open(linkTo(coloured('1, 0, 0')));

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
