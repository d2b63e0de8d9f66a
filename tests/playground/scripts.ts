// Scripts whose pictures are easy to read.

/** One lasting square in the middle of a black picture, with those further lines. */
export function square(lines: string, name = 'Square'): string {
    return `particle_system ${name}
{
    material BaseWhiteNoLighting
    particle_width 2
    particle_height 2
    preview { eye 0 0 5 }
    emitter Point
    {
        duration -1
        emission_rate 1
        time_to_live 1e6
        velocity 0
    }
    ${lines}
}`;
}

export function coloured(rgb: string, name?: string): string {
    return square(`on spawn { colour = vec3(${rgb}) }`, name);
}

/** It compiles at once, and then one step takes many minutes. */
export const ENDLESS = square(`quota 500000
    param turns = 60000.0
    on update { for i in 0..int(turns) { rotation = 360 * noise(rotation + i) } }`).replace(
    'rate 1',
    'rate 500000',
);
