#include "tests/fuzz/rules.h"

#define LOCALS "let float x = $f; let int n = $i; let b = $b; let v = $3\n@V"

const struct rule rules[] = {
    /* ---- Literals: k whole, p positive, n any, m a moment, c a component ---- */
    {'k', "", "0|1|2|3|5|7"},
    {'p', "", "0.1|0.25|0.5|0.7|1|1.3|2"},
    {'n', "", "0|1|-1|0.5|-0.3|2|0.125|-2.75|3.1|0.9"},
    {'m', "", "0.013|0.071|0.113|0.237|0.419"},
    {'m', "W", "0|0.05|0.1|0.25"},
    {'c', "", "x|y|z"},

    /* ---- Floats ---- */
    {'f', "", "$n|$p|($f + $f)|($f - $f)|($f * $n)|(-($f))|($b ? $f : $f)|$3.$c|$2.y|$4.w"},
    {'f', "", "min($f, $f)|max($f, $f)|abs($f)|clamp($f, -1, $p)|saturate($f)|sin($f)|cos($f)"},
    {'f', "", "mix($f, $f, $p)|curve($f, 0: $n, 0.3: $n, 1: $n)|length($3)|tanh($f)"},
    {'f', "W", "$e|($f * $f)|($f / $f)|($f % $f)|float($i)|float($b)|$g($f)|$g($f)|dot($3, $3)"},
    {'f', "W", "pow($f, $f)|mod($f, $f)|step($f, $f)|smoothstep($f, $f, $f)|atan($f, $f)"},
    {'f', "W", "($i / $i)|noise($2)|distance($4, $4)"},
    {'e', "", "infinity|(-infinity)|1e30|1e-40|(-0.0)|16777217|3e9|(0 / 0)|pi|1000"},
    {'g', "", "sqrt|floor|ceil|trunc|fract|round|sign|exp|exp2|log|log2|tan|asin|acos|atan|sinh"},
    {'f', "R", "time|dt|gain|random()|random($f, $f)|gaussian()|origin.x"},
    {'f', "RW", "total|weights[$i]"},
    {'f', "AW", "heat_sum|coldest|highest_point"},
    {'f', "P", "age|life|lifetime|rotation|frame|speed|position.y|size.x|colour.a"},
    {'f', "PA", "heat|heat|heat|charge|charge"},
    {'f', "BA", "parent.heat"},
    {'f', "N", "other.heat|other.life|other.speed|other.charge"},
    {'f', "V", "x|x|x"},
    {'f', "F", "blend($f, $i)"},

    /* ---- Ints ---- */
    {'i', "", "int($k)|($i + $i)|($i - $k)|($i % $k)|($b ? $i : $i)|min($i, $i)|max($i, $k)"},
    {'i', "W", "int($f)|int($b)|($i * $i)|($i % $i)|(-($i))|abs($i)|int(2147483647)|int(-3e9)"},
    {'i', "R", "count|emitted|steps|len(points)"},
    {'i', "RW", "hits"},
    {'i', "P", "id|id|strand"},
    {'i', "PA", "tally|tally"},
    {'i', "B", "index|batch"},
    {'i', "N", "other.id|other.tally"},
    {'i', "V", "n|n"},
    {'i', "L", "i|i"},

    /* ---- Bools ---- */
    {'b', "", "true|false|($b and $b)|($b or $b)|(not $b)|($i $o $i)|($b == $b)|($b ? $b : $b)"},
    {'b', "W", "($f $o $f)|($f $o $f)|($f $o $f)|($3 == $3)|isnan($f)|isinf($f)|bool($f)"},
    {'o', "", "<|<=|>|>=|==|!="},
    {'b', "R", "(random() < 0.5)|(time > $m)|lit"},
    {'b', "P", "(id % 3 == 0)|(id % 37 == 1)|(age > $m)|(life < $m)"},
    {'b', "PA", "marked"},
    {'b', "N", "other.marked"},
    {'b', "V", "b"},

    /* ---- Vectors ---- */
    {'2', "", "vec2($n, $p)|vec2($f, $f)|$3.zx|($2 + $2)|abs($2)"},
    {'2', "P", "size"},
    {'3', "", "vec3($n, $n, $n)|vec3($f)|vec3($2, $f)|($3 + $3)|($3 * $n)|$4.wzy|($b ? $3 : $3)"},
    {'3', "W", "($3 * $f)|($3 / $3)|cross($3, $3)|normalize($3)|reflect($3, $3)|$g($3)"},
    {'3', "W", "hsv($f, $f, $f)|rotate($3, $3, $f)|perpendicular($3)|clamp($3, $f, $3)"},
    {'3', "PW", "scale|rotate($3, orientation)"},
    {'3', "R", "wind|origin|origin_velocity|random_direction()|random($3, $3)|to_world($3)"},
    {'3', "R", "viewer|from_host(to_host(wind))"},
    {'3', "P", "position|velocity|facing|colour.rgb"},
    {'3', "PA", "drift|drift"},
    {'3', "B", "parent.position|parent.velocity"},
    {'3', "N", "other.position|other.velocity|other.drift|other.facing"},
    {'3', "V", "v|v"},
    {'3', "F", "bend($3, $b)"},
    {'4', "", "vec4($p, $p, $p, $n)|vec4($3, $f)|($4 - $4)|curve($f, 0: vec4($p), 1: vec4($n))"},
    {'4', "R", "points[$i]"},
    {'4', "RW", "sample(picture, $2)|texel(picture, $2)"},
    {'4', "P", "colour"},
    {'4', "W", "quaternion($3, $f)|compose($4, $4)|look_along($3)"},
    {'4', "PW", "orientation"},

    /* ---- What is not a value, or is one only by mistake ---- */
    {'?', "",
     "points|picture|dots|shell|\"word\"|self|parent|other|blend|jet|Sparks|nothing|self.angle"},
    {'?', "", "neighbours($f)|launch()|place($3)|list(vec2, $k)|sum($f)|image(\"none\")|$3[$i]"},
    {'?', "", "$3.w|$2.xyxyx|curve($f)|curve($f, $f: $3, $f: $2)|vec3($4, $4)|blend($f)|len($f)"},
    {'?', "", "($b ? points : weights)|($b ? picture : dots)|($b ? other : other)|parent.nothing"},
    {'?', "", "random($b, $3)|noise($4)|min($i, $3)|mix($2, $3, $4)|length($f)|texel($f, $f)"},

    /* ---- Statements ---- */
    {'s', "V", "x = $f\n|x += $f\n|n = $i\n|n += 1\n|b = $b\n|v = $3\n|v.$c -= $f\n|v.zx = $2\n"},
    {'s', "V", "if $b {\n$*s}\n|if $b {\n$*s} else {\n$*s}\n|if $b {\n$s} else if $b {\n$s}\n"},
    {'s', "VW", "for i in 0..$k {\n@L$*s}\n|for i in ($i % 3)..($i % 6) {\n@L$*s}\n|x *= $f\n"},
    {'s', "VWR", "for point in points {\nv += point.xyz\n$*s}\n"},
    {'s', "VWUQ", "for other in neighbours($p) {\n~U@Nx += $f\n$*s}\n"},
    {'s', "L", "if $b { break }\n|if $b {\n$s break }\n"},
    {'s', "N", "if $b { break }\n|v += other.position\n"},
    {'s', "VJ", "if $b { return float($f) }\n"},
    {'s', "H", "if $b { return }\n|if $b { $w bundle }\n|if $b { $w jet }\n|if $b { $w Sparks }\n"},
    {'w', "", "enable|disable"},
    {'s', "H", "if $b { notify note($f, $i, $b) }\n|total += $f\n|hits += $i\n|push -= $3\n"},
    {'s', "HQG", "if $r { signal gust($3, $i) }\n|if $r { signal ping() }\n"},
    {'s', "HD", "if $r { emit $t $k }\n|if $r { emit $t ($i % 4) }\n|if $r { start Sparks }\n"},
    {'s', "HDP", "if $r { start Sparks attached }\n"},
    {'s', "HD", "if $r { emit $t $k $P }\n|if $r { play Flash(power = $f, hue = $3) $P $A }\n"},
    {'P', "", "at $3"},
    {'P', "W", "towards $3|at $3 towards $3"},
    {'A', "", " |attached"},
    {'t', "", "jet|Sparks"},
    {'r', "", "random() < 0.03|(random() < 0.1 and $b)"},
    {'r', "S", "$b"},
    {'s', "HS", "total = $f\n|hits = $i\n|push = $3\n"},
    {'s', "HP", "$a|$a|$a|$a|$a|$a|$a|$a|$a|$a|if $r { kill }\n"},

    /* ---- Shaders. GLSL promises nothing of NaNs, so these keep to finite numbers. ---- */
    {'f', "K",
     "uv.x|uv.y|uv.x|uv.y|time|gain|($f * $f)|($f / (1 + abs($f)))|float($i % 9)|float($b)"},
    {'f', "K",
     "noise($3)|noise($2)|sqrt(abs($f))|exp(-abs($f))|log(1 + abs($f))|atan($f)|dot($3, $3)"},
    {'f', "K", "pow(1 + abs($f), $n)|smoothstep(-1, $p, $f)|floor(uv.x * 3.1)|weights[$i]"},
    {'f', "K", "noise_tiled($2, $k)|voronoi_tiled($2, 3).x|voronoi($3).x|hash(float($i % 9))"},
    {'f', "W", "noise_tiled($3, $3)|voronoi($2).z|voronoi_tiled($f, $f).y|hash($3)"},
    {'3', "", "choose($i, $3, $f, $3)"},
    {'i', "K", "int(uv.x * 9.1)|int(uv.y * -7.1)|steps|len(points)|($i * $i)|($i * 40503)|(-($i))"},
    {'i', "K", "($i % $i)|abs($i)|int($b)"},
    {'b', "K", "(uv.x < $m)|(uv.y + $m > uv.x)|($f $v $f + 0.0137)|lit"},
    {'v', "", "<|<=|>|>="},
    {'2', "K", "uv|uv"},
    {'3', "K", "wind|cross($3, $3)|curl($3)|hsv($f, $p, $p)|rotate($3, vec3(1, $n, $n), $f)"},
    {'4', "K", "points[$i]|texel(picture, uv * 5.1)|texel(dots, vec2($i % 5, $k))"},
    {'s', "VK", "for i in 0..$k {\n@L$*s}\n|for i in ($i % 3)..($i % 6) {\n@L$*s}\n"},
    {'s', "VK", "for point in points {\nv += point.xyz\n$*s}\n"},
    {'f', "T", "scene_distance|eye_distance|pixel.a"},
    {'3', "T",
     "world_position|normal|tangent|bitangent|view|scene_position|scene_colour($2)|lighting($3)"},
    {'4', "T", "pixel|material_at($2)|sample(picture, $2)|sample_tiled(dots, $2)"},
    {'s', "T", "if $b { discard }\n|pixel *= $4\n|pixel = $3\n|fade($f)\n|uv = $2\n|normal = $3\n"},
    {'M', "", "$Y|group {\nenabled = ~R$b\n$Y}\n"},
    {'Y', "", "~R@P@K@Ton pixel {\n" LOCALS "$*s pixel += vec4(v, x)\n}\n"},
    {'Y', "", "~R@P@Kon vertex {\n" LOCALS "$*s world_position += v\nnormal.x += x\n}\n"},
    {'G', "", "Glow {|SoftEdges {|NearFade {|Erode {|Fresnel {|Lit {|Distortion {|Pan {|Decal {"},
    {'4', "RW", "sample_tiled(picture, $2)"},
    {'Z', "", "texture_sheet_size 2 2\nframe_blend true\n"},

    /* ---- Assignments; those of a steady rate need no column ---- */
    {'a', "", "heat = $f\n|charge = $f\n|tally = $i\n|marked = $b\n|drift = $3\n|colour = $4\n"},
    {'a', "", "size = $2\n|rotation = $f\n|colour.a = $f\n|facing = $3\n|velocity += $3 * dt\n"},
    {'a', "", "heat += $n * dt\n|rotation += charge * dt\n|size = max(size - $p * dt, 0)\n"},
    {'a', "", "charge = min(charge + $n * dt, $n)\n|drift += vec3($n, $n, $p) * dt\n"},
    {'a', "", "heat = clamp(heat + $f * dt, 0, 1)\n|size = life * $p\n|heat *= exp(-$p * dt)\n"},
    {'a', "", "frame = age * $k\n|position.$c += $n * dt\n|tally += 1\n|charge -= heat * dt\n"},
    {'a', "", "if $r { age = $m }\n|if $r { lifetime = $p }\n"},
    {'a', "W", "marked = collide_sphere($3, $p, $m, $m)\n|collide_capsule($3, wind, $m, $m, 0)\n"},
    {'a', "W", "marked = collide_mesh($S, $m, $m)\n|collide_mesh($S, $m, $m, 0)\n"},
    {'a', "W", "orientation = $4\n|scale = $3\n|scale += $n * dt\n"},
    {'a', "W", "strand = $i % 3\n|frame = $f\n|if $r { position = $3 }\n|if $r { age = $f }\n"},
    {'a', "W", "if $r { lifetime = $f }\n|velocity = clamp($3, -9, 9)\n|size = float($f)\n"},

    /* ---- Handlers: h any, j a particle's trigger, y the system's, z a body ---- */
    {'h', "",
     "@P$j|@P$j|@P$j|@Pon update @U$z|@Pon spawn @B$z|@Ssystem $y $z|@S~Gsystem on signal ping() "
     "$z"},
    {'j', "", "on age $m $z|on age $k3% $z|on age (random() * $p) $z|on every 0.0$k7 $z"},
    {'j', "", "on every 1$k% $z|when $b $z|on death $z|~Gon signal ping() $z"},
    {'j', "", "on signal gust(vec3 force, int share) { drift += force * dt; tally += share }"},
    {'j', "", "~Gon signal ping() pick $k $z|~Gon signal ping() pick 1$k where $b $z"},
    {'j', "", "on spawn, update $z|~Gon age $k3%, signal ping(), death $z"},
    {'j', "W", "on age ($f) $z"},
    {'y', "", "on start|on update|on time $m|on every 0.0$k3|when $b|on finish|on start, time $m"},
    {'z', "", "{\n" LOCALS "@H$*s$s$u}\n|{\n@H$l}\n"},
    {'u', "P", "heat += x * dt; tally += n; drift += v * dt; marked = marked != b\n"},
    {'u', "S", "total += x; hits += n + int(b); push += v\n"},
    {'l', "P", "$a|$a$a"},
    {'l', "S", "$s"},

    /* ---- Emitters and affectors ---- */
    {'E', "", "emitter $K {\nemission_rate $R\ntime_to_live $p\n$*O}\n"},
    {'K', "", "Point|Point|Box|Cylinder|Ellipsoid|HollowEllipsoid|Ring"},
    {'E', "",
     "emitter Mesh {\nmesh $S\nscale $p\n"
     "emission_rate $R\ntime_to_live $p\n$*Oon spawn { drift = normal; heat = uv.x }\n}\n"},
    {'S', "", "Cube|Torus|shell"},
    {'3', "R", "random_point($S)"},
    {'R', "Q", "30|100|250|= 150 + 100 * sin(time * 9)"},
    {'R', "C", "200000"},
    {'O', "", "angle $k0\n|velocity $p\n|velocity_max 4\n|direction $n $p $n\n|position $n 0 $n\n"},
    {'O', "", "colour_range_start $p 0 $p 1\n|time_to_live_min $m\n|emission_per_unit $k\n"},
    {'O', "Q", "delay $m\n|duration $m\nrepeat_delay $m\n|duration -1\n|burst 2$k\n"},
    {'O', "", "@P@Bon spawn $z|@Pon update $z|position = $3\n"},
    {'I', "", "affector $G\n}\n"},
    {'G', "", "LinearForce {\nforce_vector $n $n $n|@PLinearForce {\nforce_vector = $3"},
    {'G', "", "LinearForce {\nforce_application average\nforce_vector 0 $n 0"},
    {'G', "", "ColourFader {\nred $n\nalpha $n|ColourFader {\ngreen = gain\nname fade\nenabled $T"},
    {'G', "", "ColourFader2 {\nblue1 $n\nblue2 $n\nstate_change $m|Scaler {\nrate $n"},
    {'G', "", "ColourInterpolator {\ntime0 0\ncolour0 1 $p 0 1\ntime1 $m\ncolour1 $p 1 1 $p"},
    {'G', "", "ScaleInterpolator {\ntime0 0\nscale0 $p\ntime1 $m\nscale1 $k"},
    {'G', "", "Scaler {\nrate $p\nmultiply_mode true|ColourFader {\nred $n\nmin_colour $p 0 0 0"},
    {'G', "", "Rotator {\nrotation_speed_range_end $k0\nrotation_range_end $k0"},
    {'G', "", "@PScaler {\nrate $n\nenabled = $b|Spring {\nstiffness $p|ColourImage {\nimage dots"},
    {'G', "", "TextureAnimator {\ntexcoord_count $k\nduration $m\nrandom_offset true"},
    {'G', "W", "DirectionRandomiser {\nrandomness $k0\nscope $p\nkeep_velocity = lit"},
    {'G', "W", "Tumble {\nrotation_speed_range_end $k00"},
    {'G', "W", "DeflectorPlane {\nplane_point 0 $n 0\nbounce $p"},
    {'G', "W", "PlaneCollider {\ncentre = vec3(0, $n, gain * time)\nnormal $n $p $n\nfriction $m"},
    {'G', "W", "MeshCollider {\nmesh $S\nbounce $m"},
    {'G', "W", "@PBoxCollider {\ncentre = $3\nbounce $m|@PKillSphere {\ncentre = $3\nradius $m"},

    /* ---- Systems: M members, Z settings, d attributes ---- */
    {'M', "", "$h\n|$h\n|$h\n|$I|$I|group {\nenabled = $b\n$h\n}\n"},
    {'M', "Q", "$E"},
    {'Z', "", "sorted true\n|local_space true\n|billboard_type oriented_self\n|renderer ribbon\n"},
    {'Z', "", "texture_sheet_size 2 3\n|iteration_interval 0.02\n|particle_width $p\n|\n|\n"},
    {'L', "", "\n|\n|enabled $T\n|enabled = $b\n|delay = $m * 2\n|quota = 10 * 1$k\n"},
    {'N', "", "\n|play_quota = $k + 1\n"},
    {'N', "Q", "prewarm $m\n"},
    {'Z', "", "stacks 2\nslices 3\n|billboard_rotation_type none\n"},
    {'Z', "", "renderer mesh\nmesh Cube\n|billboard_type free\nblend add\n|renderer light\n"},
    {'Z', "", "renderer ribbon\nribbon_uv tile $p\n|renderer ribbon\nribbon_facing self\n"},
    {'d', "",
     "@P@Battribute float heat = $f\nattribute float charge = random($n, $n)\n"
     "attribute int tally = $i\nattribute bool marked = $b\nattribute vec3 drift = $3\n$x"},
    {'x', "X", "writable heat charge tally marked drift colour size rotation frame velocity\n"},
    {'x', "Y", "\n"},
    {'q', "Q", "17|64|150|300"},
    {'q', "C", "50000"},
    {'D', "", "particle_system Sparks {\nquota $q\n$Zautostart $T\n$L~A$d@A~D$E$M$M}\n"},
    {'B', "", "burst $k\n|emission_rate 40\n|emission_rate 90\nduration $m\n"},
    {'T', "", "true|false"},
    {'J', "",
     "function blend(float a, int k) {\n" LOCALS "@Jx += a; n += k\n$*s return x + n\n}\n"},
    {SCRIPT_SYMBOL, "",
     "$J"
     "function bend(vec3 a, bool k) {\nif k { return a.yzx }\nreturn a + $3\n}\n"
     "image dots {\nsize 5 3\npixel = vec4(uv, random(), $f)\n}\n"
     "mesh shell {\nsize 4 3\ncrease $k0\nvertex = vec3(uv, sin($n + uv.x * uv.y))\n}\n"
     "affector_type Spring {\nsetting stiffness = 1\nattribute home = position\n"
     "on update { velocity += (home - position) * self.stiffness * dt }\n}\n"
     "particle_system Flash {\n$Z$Nparam power = 1\nparam hue = vec3(1)\n"
     "emitter Point {\n$Btime_to_live $m\nangle 60\nvelocity = power\ncolour = hue\n}\n}\n"
     "particle_system Random {\nquota $q\n$Z$N"
     "param gain = $n\nparam int steps = $k\nparam lit = true\nparam wind = vec3($n)\n"
     "param points = list(vec4, 5)\nparam weights = list(float, 3)\n"
     "param picture = image(\"dots\")\n"
     "system attribute total = 0\nsystem attribute int hits = 0\nsystem attribute push = vec3(0)\n"
     "system attribute heat_sum = sum(heat)\nsystem attribute coldest = lowest(charge)\n"
     "system attribute highest_point = highest(position.y)\n"
     "system attribute fewest = lowest(tally)\nsystem attribute any_marked = highest(marked)\n"
     "@F@R$d@A@D@G"
     "emitter Point {\nname jet\nemission_rate $R\nangle 60\ntime_to_live $p\n$*O}\n"
     "group bundle {\nenabled $T\n$h\n}\n$M$*M$*M"
     "system on signal gust(vec3 force, int share) { push += force; hits += share }\n"
     "system on signal ping() { hits += 1 }\n"
     "$D}\n"},
    {SHADED_SCRIPT_SYMBOL, "",
     "$J"
     "function bend(vec3 a, bool k) {\nif k { return a.yzx }\nreturn a + $3\n}\n"
     "image dots {\nsize 5 3\npixel = vec4(uv, random(), 1 - uv.x)\n}\n"
     "particle_system Random {\nquota 16\nblend opaque\nparticle_width 16\nparticle_height 16\n"
     "param gain = $n\nparam int steps = $k\nparam lit = true\nparam wind = vec3($n)\n"
     "param points = list(vec4, 5)\nparam weights = list(float, 3)\n"
     "param picture = image(\"dots\")\n"
     "attribute heat = random(-2, 2)\nattribute charge = id * $m\nattribute int tally = id * "
     "99991\n"
     "attribute marked = random() < 0.5\nattribute drift = random_direction()\n"
     "emitter Point {\nduration -1\nemission_rate 16\nvelocity 0\ntime_to_live 2\n}\n"
     "on spawn { position.xy = vec2(id % 4, 3 - floor(id / 4)) * 16 - 24 }\n"
     "on pixel {\nlet made = shade((floor(uv * 4) + 0.5) / 4)\n"
     "if made.a > 0 { discard }\npixel = made.rgb\n}\n"
     "on update {\nfor spot in 0..16 {\n"
     "notify seen(id, spot, shade((vec2(spot % 4, floor(spot / 4)) + 0.5) / 4))\n}\n}\n}\n"
     "@F@P@A@Kfunction shade(vec2 uv) {\n" LOCALS "$*s$*s"
     "let made = vec3(x + uv.x, v.x + v.y - v.z * uv.y, n % 7 + int(b))\n"
     "return vec4(1 + made / (1 + abs(made)), float(b and n % 5 == 1))\n}\n"},
};

const size_t rule_count = sizeof rules / sizeof *rules;
