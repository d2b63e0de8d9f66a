// The picture, the camera and the controls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, linkTo, openTab } from './browser';
import { brightnessAt } from './picture';
import { coloured, square } from './scripts';

const STEERED = square(`param red = 1 range 0 1
    param tint = vec3(0)
    param is_blue = false
    attribute flashed = 0.0
    on signal flash(float amount) { flashed = amount }
    on update { colour = tint + vec3(red, flashed, is_blue ? 1 : 0) }
    group whiten { on update { colour = vec3(1) } }`);

test('the stage', async (t) => {
    const tab = await openTab(t);
    const { page } = tab;
    await tab.open(linkTo(STEERED));
    /** To that share of the picture's width, half way up, and then that many pixels to the right. */
    const moveMouse = async (share: number, pixels = 0) => {
        const box = await page.locator('#view').boundingBox();
        assert.ok(box);
        await page.mouse.move(box.x + box.width * share + pixels, box.y + box.height / 2);
    };

    await t.test('plays, pauses and restarts', async () => {
        assert.equal(await tab.seconds(), 2);
        await tab.press('Play');
        await eventually(async () => {
            assert.ok((await tab.seconds()) > 2.2);
        });
        const figures = await tab.watch('#figures');
        await tab.press('Restart');
        await eventually(async () => {
            assert.match((await figures()).join(), / [01]\.\d s/);
        });
        await tab.press('Pause');
        await eventually(async () => {
            const time = await tab.seconds();
            await page.waitForTimeout(400);
            assert.equal(await tab.seconds(), time);
        });
    });

    await t.test('switches, sliders, colours, flags and signals reach the effect', async () => {
        await tab.press('Play');
        await tab.expectColour('rgb');
        await page.getByRole('switch', { name: 'whiten' }).uncheck();
        await tab.expectColour('r');
        await page.getByRole('slider', { name: 'red' }).fill('0');
        await page.getByLabel('tint').fill('#00ff00');
        await tab.expectColour('g');
        await page.getByLabel('tint').fill('#000000');
        await page.getByRole('switch', { name: 'is_blue' }).check();
        await tab.expectColour('b');
        await page.getByLabel('flash argument 1').fill('1');
        await tab.press('flash');
        await tab.expectColour('gb');
        await tab.press('Pause');
    });

    await t.test(
        "a slider outlasts an edit, unless the edit is to the param's own value",
        async () => {
            const edited = STEERED.replace('range 0 1', 'range 0 2');
            await tab.replaceScript(edited);
            await page.locator('[type=range][max="2"]').waitFor();
            assert.equal(await page.getByLabel('red, exactly').inputValue(), '0');
            await tab.replaceScript(
                edited.replace('red = 1', 'red = 0.9').replace('flashed, is', '0, is'),
            );
            await tab.expectColour('rb');
            assert.equal(await page.getByLabel('red, exactly').inputValue(), '0.9');
            await tab.press('Reset the controls');
            await tab.expectColour('rgb');
        },
    );

    await t.test('the camera orbits, zooms and goes back', async () => {
        await tab.replaceScript(
            square('on spawn { position.z = 1.5; size = 0.7; colour = vec3(1, 0, 0) }'),
        );
        await tab.expectColour('r');
        await moveMouse(0.5, 130);
        await page.mouse.down();
        await moveMouse(0.5, -127); /* a quarter turn */
        await page.mouse.up();
        await tab.expectColour('r', 0.22);
        await tab.expectColour('');
        await tab.press('Reset the camera');
        await tab.expectColour('r');
        await tab.expectColour('', 0.7);
        // Chromium would divide a turn of the emulated wheel by the device's scale.
        await page
            .locator('#view')
            .evaluate((view) => view.dispatchEvent(new WheelEvent('wheel', { deltaY: -550 })));
        await tab.expectColour('r', 0.7);
    });

    await t.test('with no eye, the camera finds the effect', async () => {
        await tab.replaceScript(
            square('on spawn { position.x = 500; colour = vec3(0, 0, 1) }').replace(
                /preview.*/,
                '',
            ),
        );
        await tab.expectColour('b');
    });

    await t.test('light above 1 blooms, if the block asks for HDR', async () => {
        const bright = square('on pixel { pixel = vec3(0, 30, 0) }');
        await tab.replaceScript(bright);
        await tab.expectColour('g');
        assert.equal(brightnessAt(await tab.picture(), 0.15, 0.5), 0);
        await tab.replaceScript(bright.replace('preview {', 'preview {\nhdr true\n'));
        await eventually(async () => {
            assert.ok(brightnessAt(await tab.picture(), 0.15, 0.5) > 20);
        });
    });

    await t.test("the block's scene is drawn", async () => {
        const wall = 'mesh Wall\n{\nsize 2 2\nvertex = vec3(8 * uv.x - 4, 4 - 8 * uv.y, -1)\n}\n';
        await tab.replaceScript(
            wall +
                coloured('1, 0, 0').replace('preview {', 'preview {\nscene Wall\nambient 1 1 1\n'),
        );
        await tab.expectColour('r');
        await tab.expectColour('rgb', 0.1);
    });

    await t.test('a param named pointer follows the mouse', async () => {
        await tab.replaceScript(
            square('param pointer = vec3(0)\non update { position = pointer; size = 0.7 }'),
        );
        await tab.expect('#controls', 'follows your pointer');
        await tab.press('Play');
        const time = await tab.seconds();
        await eventually(async () => {
            assert.ok((await tab.seconds()) > time);
        });
        await moveMouse(0.75);
        await tab.expectColour('rgb', 0.75);
    });

    await t.test('a one-shot effect plays again', async () => {
        const figures = await tab.watch('#figures');
        await tab.replaceScript(square('').replace('1e6', '0.5'));
        await eventually(async () => {
            assert.match((await figures()).join(), /0 particles.*1 particle /);
        });
    });
});

test('on a phone all fits, and the script and the controls take turns', async (t) => {
    const tab = await openTab(t, {
        viewport: { width: 390, height: 700 },
        isMobile: true,
        hasTouch: true,
    });
    const { page } = tab;
    await tab.open(
        linkTo(square('param red = 1 range 0 1\non update { colour = vec3(red, 1, 0) }')),
    );
    for (const selector of [
        '#view',
        '#script',
        '#share',
        '#open-gallery',
        '#open-help',
        '#play',
        '#add-image',
    ]) {
        const box = await page.locator(selector).boundingBox();
        assert.ok(
            box && box.x >= 0 && box.x + box.width <= 390 && box.y + box.height <= 700,
            selector,
        );
        assert.ok(box.height >= (['#view', '#script'].includes(selector) ? 200 : 30), selector);
    }
    await page.getByRole('radio', { name: 'Controls' }).tap();
    await page.getByRole('slider', { name: 'red' }).tap({ position: { x: 5, y: 15 } });
    await tab.expectColour('g');

    const touch = await page.context().newCDPSession(page);
    const fingers = (spread: number) =>
        [-1, 1].map((side) => ({ id: side + 1, x: 195 + side * spread, y: 160 }));
    await tab.expectColour('', 0.8);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(90) });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await tab.expectColour('g', 0.8);
});
