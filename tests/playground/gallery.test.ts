// Each example, on WebGL 2, against the frame of docs/gallery that is its thumbnail.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, openTab } from './browser';
import { SITE, SOURCES } from './folders';
import { contrast, difference, readPicture, type Picture } from './picture';

/** The thumbnails are lossy, and were drawn with more samples, which shows most in a busy picture. */
function toleranceFor(thumbnail: Picture): number {
    return 2.5 + contrast(thumbnail) / 7;
}

/** Its picture in the docs has a camera that the script does not give. */
const WITHOUT_CAMERA = 'confetti';

const names = readdirSync(join(SOURCES, 'examples'))
    .filter((file) => file.endsWith('.particle'))
    .filter((file) =>
        /^particle_system/m.test(readFileSync(join(SOURCES, 'examples', file), 'utf8')),
    )
    .map((file) => file.replace('.particle', ''));

test('each example draws what mote render does', async (t) => {
    const tab = await openTab(t, { viewport: { width: 400, height: 400 }, deviceScaleFactor: 0.5 });
    const { page } = tab;
    await tab.open(`#example=${WITHOUT_CAMERA}`);
    // Nothing needs the editor to highlight and paint each script.
    await page.addStyleTag({
        content: '#view { width: 384px; height: 288px } #script { display: none }',
    });
    assert.equal(await page.locator('#strip .card').count(), names.length);
    for (const name of names)
        await t.test(name, async () => {
            await page.locator(`#strip [data-key="example ${name}"]`).dispatchEvent('click');
            await tab.expect('#status', 'No problems');
            await tab.expect('#figures', /^[1-9].* particle/);
            const thumbnail = await readPicture(join(SITE, `gallery/${name}.webp`));
            await eventually(async () => {
                const picture = await tab.picture();
                const error = difference(picture, thumbnail);
                assert.ok(contrast(picture) > contrast(thumbnail) / 4, 'it is blank');
                if (name !== WITHOUT_CAMERA)
                    assert.ok(error < toleranceFor(thumbnail), `it differs by ${error}`);
            });
            assert.deepEqual(await page.locator('.toast').allTextContents(), []);
            assert.deepEqual(tab.complaints.splice(0), []);
        });
});
