#!/bin/sh
# Renders the gallery: render.sh MOTE EXAMPLES_FOLDER OUTPUT_FOLDER [NAME]...
# The pictures are animated WebP, as a GIF's 256 colours would band in a bloom.
set -eu

mote=$1 examples=$2 output=$3
shift 3
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

# Each script's preview block has its camera. The last `fade` seconds fade into the start.
while read -r name from to fade width options; do
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    echo "$output/$name.webp"
    # shellcheck disable=SC2086 # The options are meant to split into words.
    "$mote" render "$examples/$name.particle" -o "$frames/$name-%03d.png" --from "$from" \
        --time "$to" --loop "$fade" --fps 20 --size "${width}x$((width * 3 / 4))" --supersample 2 $options
    # Each frame is whole, as lossy differences would leave stale blocks where a colour fades slowly.
    img2webp -o "$output/$name.webp" -kmax 1 -lossy -q 70 -m 6 -d 50 "$frames/$name"-*.png >/dev/null 2>&1
done <<VIEWS
beam            1.75  4.95  0.15  320
boids           6     8.5   0.3   192
butterflies     8     11    0.3   192
campfire        2     4.5   0.4   192
confetti        3     6     0.2   192  --eye 0,1.8,6 --target 0,1.8,0 --background 0.04,0.05,0.08
convection      8     10    0.4   192
dissolve        1.3   4.3   0.2   192
exhaust         3.9   6.4   0.2   192
explosion       3     5.5   0.1   192
figure_of_eight 3     4.5   0.3   192
fireflies       3     5     0.4   192
firework        3.2   6.2   0.3   192
flame           2     4     0.4   320
fountain        3     5     0.3   192
galaxy          1     3     0.5   192
healing         5.6   9.6   0.25  320
impact          0.86  4.06  0.1   400
leaves          7     11    0.5   320
lightning       2.14  5.14  0.1   320
mosaic          2.7   6.5   0.2   192
mud             2     4     0.2   192
obstacles       3     6     0.2   192
portal          2     4     0.4   192
puff_fire       3     5.5   0.3   192
rain            2     4     0.2   192
shield          5.25  8.25  0.3   320
slash           0.48  3.28  0.1   320
smoke_orb       5.2   9.2   0.3   192
square_path     3     4.5   0     192
statue          6.05  11.05 0.25  320
swarm           4     8     0.3   192
sword           2.35  4.35  0.1   192
tornado         5     8     0.3   192
volcano         4     6     0.3   192
waterfall       6     9     0.5   320
VIEWS
