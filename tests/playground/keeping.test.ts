// Drafts, links and images: nothing that the user gave is lost.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { ADDRESS, eventually, linkTo, openTab, Tab } from './browser';
import { coloured, square } from './scripts';

const MINE = `// é🔥\n${coloured('1, 0, 0', 'Mine')}`;

async function openDraft(tab: Tab, title: string): Promise<void> {
    await tab.press('Gallery');
    await tab.page.locator('#gallery .cell .card', { hasText: title }).click();
}

async function follow(tab: Tab, fragment: string): Promise<void> {
    await tab.page.evaluate((hash) => (location.hash = hash), fragment);
}

async function download(tab: Tab): Promise<{ name: string; content: Buffer }> {
    await tab.expect('#status', 'No problems');
    const [file] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Download')]);
    return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
}

test('drafts and links', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;
    await tab.open('#example=confetti');

    await t.test('what was typed survives a reload at once', async () => {
        await tab.replaceScript(MINE);

        await page.reload();
        await tab.expectColour('r');
        assert.equal(await tab.script(), MINE);
    });

    await t.test('a draft that was left broken plays its last good text', async () => {
        await tab.replaceScript(MINE.replace('vec3', 'vec9'));
        await page.reload();
        await tab.expect('#status', 'error');
        await tab.expectColour('r');
        await tab.replaceScript(MINE);
    });

    await t.test('choosing an example keeps it, and leaves the example as it was', async () => {
        await tab.press('Gallery');
        await page.locator('#gallery .card', { hasText: 'Confetti' }).click();
        await tab.expect('#script', 'particle_system Confetti');
        await openDraft(tab, 'Mine');
        assert.equal(await tab.script(), MINE);
        await page.goBack();
        await tab.expect('#script', 'particle_system Confetti');
    });

    await t.test('opening a link keeps it, and so does editing that', async () => {
        await follow(tab, linkTo(coloured('0, 1, 0', 'Theirs')));
        await tab.expectColour('g');
        await tab.append(' // edited');
        await page.waitForURL(ADDRESS);
        await openDraft(tab, 'Mine');
        assert.equal(await tab.script(), MINE);
    });

    await t.test('a bad link gets a plain message, and changes nothing', async () => {
        const good = linkTo(MINE);
        const cases = [
            [good.slice(0, -9), 'damaged'],
            [good.slice(0, 40) + (good[40] === 'A' ? 'B' : 'A') + good.slice(41), 'damaged'],
            ['#script=%%%', 'damaged'],
            ['#script=', 'damaged'],
            [linkTo(Buffer.alloc(20 << 20, ' ')), 'too large'],
            [`#script=${'A'.repeat(100_000)}`, 'too large'],
            ['#example=nothing', 'does not have the example'],
        ] as const;
        for (const [fragment, message] of cases) {
            await follow(tab, fragment);
            await page.locator('.toast', { hasText: message }).dispatchEvent('click');
            assert.equal(await tab.script(), MINE);
        }
    });

    await t.test('the link carries the script to another browser', async (t) => {
        await tab.press('Share');
        await page.locator('#sharing').waitFor();
        const link = await page.locator('#link').inputValue();
        await page.keyboard.press('Escape');
        const other = await openTab(t);
        await other.open(link.replace(ADDRESS, ''));
        assert.equal(await other.script(), MINE);
    });

    await t.test('the script can be downloaded', async () => {
        assert.deepEqual(await download(tab), {
            name: 'mine.particle',
            content: Buffer.from(MINE),
        });
    });

    await t.test("a new tab opens the latest draft, and tabs keep each other's edits", async () => {
        await tab.append(' ');
        const other = new Tab(await page.context().newPage());
        await other.page.goto(ADDRESS);
        await other.expect('#title', 'Mine');
        await other.replaceScript(coloured('1, 1, 1', 'Second'));
        await other.page.close();
        await tab.append('// first');
        await openDraft(tab, 'Second');
        await openDraft(tab, 'Mine');
        assert.equal(await tab.script(), `${MINE} // first`);
    });

    await t.test('a draft can be deleted, and brought back', async () => {
        await tab.press('Gallery');
        await tab.press('Delete Theirs');
        await tab.press('Undo deleting');
        await tab.press('Delete Second');
        await page.keyboard.press('Escape');
        const titles = await page.locator('#strip .card:has(em) strong').allTextContents();
        assert.deepEqual(titles.sort(), ['Mine', 'Theirs']);
    });

    await t.test('with storage full, the page says so and keeps the text itself', async () => {
        await page.evaluate(() => {
            Storage.prototype.setItem = () => {
                throw new DOMException('full', 'QuotaExceededError');
            };
        });
        await tab.replaceScript(coloured('0, 0, 1', 'Unsaved'));
        await page.locator('#unsaved').waitFor();
        await tab.press('New');
        await tab.expect('#script', 'particle_system Sparks');
        await tab.expect('#status', 'No problems');
        await openDraft(tab, 'Unsaved');
        await tab.expectColour('b');
    });
});

/** Its upper half has the first colour, and its lower half the second. */
function image(upper: number[], lower: number[], format: 'png' | 'jpeg'): Promise<Buffer> {
    const pixels = Buffer.concat(
        [upper, lower].map((rgba) => Buffer.alloc(4 * 32 * 16, Buffer.from(rgba))),
    );
    return sharp(pixels, { raw: { width: 32, height: 32, channels: 4 } })
        .toFormat(format)
        .toBuffer();
}

async function drop({ page }: Tab, name: string, content: Buffer | string): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
        (file) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
            return transfer;
        },
        { name, bytes: [...Buffer.from(content)] },
    );
    await page.dispatchEvent('#script .cm-content', 'drop', { dataTransfer });
}

test('images', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;
    const textured = (name: string) =>
        square('on pixel { pixel.a = 1 }').replace('BaseWhiteNoLighting', `${name}\nblend alpha`);
    await page.goto(ADDRESS + linkTo(textured('mine.png')));

    await t.test(
        'a dropped one is used by its name, upright, with its clear pixels whole',
        async () => {
            await tab.expect('.problem', 'Add image, or drop the image');
            await drop(tab, 'mine.png', await image([255, 0, 0, 255], [0, 255, 0, 0], 'png'));
            await tab.expectColour('r', 0.5, 0.4);
            await tab.expectColour('g', 0.5, 0.6);
            assert.equal(await tab.script(), textured('mine.png'));
        },
    );

    await t.test('another of that name replaces it, and survives a reload', async () => {
        await drop(tab, 'mine.png', await image([0, 0, 255, 255], [0, 0, 255, 255], 'png'));
        await tab.expectColour('b');
        await page.reload();
        await tab.expectColour('b');
    });

    await t.test('one can be picked, and removed', async () => {
        const [chooser] = await Promise.all([
            page.waitForEvent('filechooser'),
            tab.press('Add image'),
        ]);
        const buffer = await image([255, 255, 0, 255], [255, 255, 0, 255], 'jpeg');
        await chooser.setFiles({ name: 'my é.jpg', mimeType: 'image/jpeg', buffer });
        await tab.replaceScript(textured('"my é.jpg"'));
        await tab.expectColour('rg');
        await tab.press('Remove my é.jpg');
        await tab.expect('.problem', 'cannot find the image');
    });

    await t.test('a material and a script can be dropped too', async () => {
        await drop(
            tab,
            'a.material',
            'material Blue { technique { pass { lighting off\ntexture_unit { texture mine.png } } } }',
        );
        await drop(tab, 'a.particle', square('', 'Dropped').replace('BaseWhiteNoLighting', 'Blue'));
        await tab.expect('#title', 'Dropped');
        await tab.expectColour('b');
    });

    await t.test('the download has all that the script needs', async () => {
        const script = `import * from "common.particle"\n${await tab.script()}`;
        await tab.replaceScript(script);
        const { name, content } = await download(tab);
        const files = unzipSync(content);
        assert.equal(name, 'dropped.zip');
        assert.deepEqual(Object.keys(files).sort(), [
            'a.material',
            'common.particle',
            'dropped.particle',
            'mine.png',
        ]);
        assert.equal(Buffer.from(files['dropped.particle'] ?? []).toString(), script);
        assert.deepEqual(
            Buffer.from(files['mine.png'] ?? []),
            await image([0, 0, 255, 255], [0, 0, 255, 255], 'png'),
        );
    });

    await t.test('other files are refused', async () => {
        await drop(tab, 'notes.png', 'This is no image.');
        await tab.expect('.toast', 'notes.png is not an image');
        await drop(
            tab,
            'wide.png',
            await sharp({ create: { width: 4097, height: 1, channels: 3, background: 'red' } })
                .png()
                .toBuffer(),
        );
        await tab.expect('.toast', 'wide.png is over the limit');
        await eventually(async () => {
            assert.deepEqual(await page.locator('.chip').allTextContents(), [
                'mine.png',
                'a.material',
            ]);
        });
    });
});
