/* The words come from HLSL, GLSL, WGSL, Unity, Unreal, Godot and C. Mote's own are listed too where
 * others write them after a dot, as in `Mathf.Sin`. The first match wins. */
#include "grammar/foreign_words.h"

#include "base/characters.h"

const struct foreign_word foreign_words[] = {
    {FOREIGN_FUNCTION, "mix lerp LerpUnclamped linear_interpolate interpolate", "mix(a, b, t)",
     NULL},
    {FOREIGN_FUNCTION, "InverseLerp unlerp invlerp", "(x - a) / (b - a)", NULL},
    {FOREIGN_FUNCTION, "remap range_lerp map map_range fit", "mix(low, high, (x - a) / (b - a))",
     NULL},
    {FOREIGN_FUNCTION, "MoveTowards move_toward", "x + clamp(b - x, -a, a)",
     "'b' is the goal, and 'a' the longest move"},
    {FOREIGN_FUNCTION, "PingPong", "a - abs(mod(x, 2 * a) - a)", NULL},
    {FOREIGN_FUNCTION, "select", "x > 0 ? a : b", NULL},
    {FOREIGN_FUNCTION, "smoothstep", "smoothstep(low, high, x)",
     "it is from 0 to 1; for Unity's, write mix(a, b, smoothstep(0, 1, t))"},
    {FOREIGN_FUNCTION, "step", "step(a, x)", NULL},
    {FOREIGN_FUNCTION, "clamp clampi", "clamp(x, low, high)", NULL},
    {FOREIGN_FUNCTION, "saturate Clamp01", "saturate(x)", NULL},
    {FOREIGN_FUNCTION, "min fmin mini", "min(a, b)", NULL},
    {FOREIGN_FUNCTION, "max fmax maxi", "max(a, b)", NULL},
    {FOREIGN_FUNCTION, "abs fabs absi", "abs(x)", NULL},
    {FOREIGN_FUNCTION, "sign sgn signum", "sign(x)", NULL},
    {FOREIGN_FUNCTION, "floor floori", "floor(x)", NULL},
    {FOREIGN_FUNCTION, "FloorToInt", "int(floor(x))", NULL},
    {FOREIGN_FUNCTION, "ceil ceiling ceili", "ceil(x)", NULL},
    {FOREIGN_FUNCTION, "CeilToInt", "int(ceil(x))", NULL},
    {FOREIGN_FUNCTION, "round roundi rint", "round(x)", NULL},
    {FOREIGN_FUNCTION, "RoundToInt lround", "int(round(x))", NULL},
    {FOREIGN_FUNCTION, "snapped stepify", "round(x / a) * a", NULL},
    {FOREIGN_FUNCTION, "trunc truncate", "trunc(x)", NULL},
    {FOREIGN_FUNCTION, "fract frac fractional", "fract(x)", NULL},
    {FOREIGN_FUNCTION, "fmod rem", "x % y", NULL},
    {FOREIGN_FUNCTION, "mod fposmod posmod Repeat modulo", "mod(x, y)", NULL},
    {FOREIGN_FUNCTION, "mad fma", "a * b + x", NULL},
    {FOREIGN_FUNCTION, "rcp", "1 / x", NULL},
    {FOREIGN_FUNCTION, "sqrt", "sqrt(x)", NULL},
    {FOREIGN_FUNCTION, "inversesqrt rsqrt InvSqrt", "inversesqrt(x)", NULL},
    {FOREIGN_FUNCTION, "pow power", "pow(x, y)", NULL},
    {FOREIGN_FUNCTION, "cbrt", "pow(x, 1 / 3)", NULL},
    {FOREIGN_FUNCTION, "sqr square", "x * x", NULL},
    {FOREIGN_FUNCTION, "exp", "exp(x)", NULL},
    {FOREIGN_FUNCTION, "exp2", "exp2(x)", NULL},
    {FOREIGN_FUNCTION, "log ln Loge", "log(x)", NULL},
    {FOREIGN_FUNCTION, "log2", "log2(x)", NULL},
    {FOREIGN_FUNCTION, "log10", "log(x) / log(10)", NULL},
    {FOREIGN_FUNCTION, "sin sincos", "sin(x)", NULL},
    {FOREIGN_FUNCTION, "cos", "cos(x)", NULL},
    {FOREIGN_FUNCTION, "tan", "tan(x)", NULL},
    {FOREIGN_FUNCTION, "asin arcsin", "asin(x)", NULL},
    {FOREIGN_FUNCTION, "acos arccos", "acos(x)", NULL},
    {FOREIGN_FUNCTION, "atan arctan", "atan(x)", NULL},
    {FOREIGN_FUNCTION, "atan2 arctan2", "atan2(y, x)", NULL},
    {FOREIGN_FUNCTION, "sinh", "sinh(x)", NULL},
    {FOREIGN_FUNCTION, "cosh", "cosh(x)", NULL},
    {FOREIGN_FUNCTION, "tanh", "tanh(x)", NULL},
    {FOREIGN_FUNCTION, "radians deg_to_rad deg2rad DegreesToRadians toRadians", "radians(x)", NULL},
    {FOREIGN_FUNCTION, "degrees rad_to_deg rad2deg RadiansToDegrees toDegrees", "degrees(x)", NULL},
    {FOREIGN_FUNCTION, "isnan", "isnan(x)", NULL},
    {FOREIGN_FUNCTION, "isinf", "isinf(x)", NULL},
    {FOREIGN_FUNCTION, "length magnitude mag norm", "length(v)", NULL},
    {FOREIGN_FUNCTION, "hypot", "length(vec2(x, y))", NULL},
    {FOREIGN_FUNCTION, "length_squared length2 lengthsq SqrMagnitude SizeSquared", "dot(v, v)",
     NULL},
    {FOREIGN_FUNCTION, "distance dist distance_to", "distance(v, w)", NULL},
    {FOREIGN_FUNCTION, "distance_squared_to DistSquared", "dot(v - w, v - w)", NULL},
    {FOREIGN_FUNCTION, "direction_to", "normalize(w - v)", NULL},
    {FOREIGN_FUNCTION, "normalize normalise normalized GetSafeNormal", "normalize(v)", NULL},
    {FOREIGN_FUNCTION, "ClampMagnitude limit_length", "normalize(v) * min(length(v), high)", NULL},
    {FOREIGN_FUNCTION, "dot DotProduct", "dot(v, w)", NULL},
    {FOREIGN_FUNCTION, "cross CrossProduct", "cross(v, w)", NULL},
    {FOREIGN_FUNCTION, "reflect bounce", "reflect(v, w)", NULL},
    {FOREIGN_FUNCTION, "rotate rotated RotateAngleAxis AngleAxis", "rotate(v, axis, degrees)",
     NULL},
    {FOREIGN_FUNCTION, "mul mat2 mat3 mat4 float2x2 float3x3 float4x4", "rotate(v, axis, degrees)",
     "there are no matrices"},
    {FOREIGN_FUNCTION, "Quaternion Quaternion.Euler", "quaternion(axis, degrees)", NULL},
    {FOREIGN_FUNCTION, "TransformPoint TransformPosition to_global", "to_world(v)", NULL},
    {FOREIGN_FUNCTION, "InverseTransformPoint InverseTransformPosition", "to_local(v)", NULL},
    {FOREIGN_FUNCTION, "random rand randf frand rnd drand48 NextFloat", "random()",
     "from 0 to 1; or random(low, high)"},
    {FOREIGN_FUNCTION, "Random.Range RandomRange randf_range rand_range FRandRange RandomFloat",
     "random(low, high)", NULL},
    {FOREIGN_FUNCTION, "range", "random(low, high)", "or, to count, write 'for i in 0..N { ... }'"},
    {FOREIGN_FUNCTION, "randi randi_range randint RandomInt", "int(floor(random(low, high + 1)))",
     NULL},
    {FOREIGN_FUNCTION, "randfn randn", "gaussian()", NULL},
    {FOREIGN_FUNCTION, "VRand RandomUnitVector RandomVector RandomDirection", "random_direction()",
     NULL},
    {FOREIGN_FUNCTION,
     "noise snoise cnoise pnoise noise2 noise3 noise2D noise3D perlin PerlinNoise PerlinNoise3D "
     "simplex SimplexNoise",
     "noise(v)", "from -1 to 1"},
    {FOREIGN_FUNCTION, "CurlNoise", "curl(v)", NULL},
    {FOREIGN_FUNCTION, "hsv2rgb HSVToRGB from_hsv", "hsv(hue, saturation, value)", NULL},
    {FOREIGN_FUNCTION,
     "sample tex2D tex2Dlod texture texture2D textureLod textureSample SampleLevel SampleTexture2D "
     "Texture2DSample GetPixelBilinear",
     "sample(picture, uv)", NULL},
    {FOREIGN_FUNCTION, "texelFetch textureLoad imageLoad Load GetPixel", "texel(picture, place)",
     NULL},
    {FOREIGN_FUNCTION, "textureSize imageSize GetDimensions", "image_size(picture)", NULL},

    {FOREIGN_STATEMENT, "discard clip", "discard",
     "it has no parentheses, and drops a pixel; 'kill' removes a particle"},
    {FOREIGN_STATEMENT, "destroy die queue_free KillParticle", "kill", NULL},
    {FOREIGN_STATEMENT, "play Instantiate SpawnSystemAtLocation SpawnSystemAttached", "play Impact",
     "name a top-level system; 'at PLACE', 'towards DIRECTION' and 'attached' may follow"},
    {FOREIGN_STATEMENT, "print printf println Debug.Log console.log", "notify seen(x)",
     "the host gets it as an event; 'mote dump' prints attributes"},

    {FOREIGN_TYPE, "float half fixed double real real_t f32 f16 min16float float1", "float", NULL},
    {FOREIGN_TYPE,
     "int uint unsigned long short byte int32 uint32 int32_t uint32_t size_t i32 u32 integer",
     "int", NULL},
    {FOREIGN_TYPE, "bool boolean", "bool", NULL},
    {FOREIGN_TYPE,
     "vec2 float2 half2 fixed2 double2 int2 uint2 ivec2 uvec2 dvec2 vec2f Vector2 Vector2f "
     "Vector2i Vector2Int FVector2D",
     "vec2", NULL},
    {FOREIGN_TYPE,
     "vec3 float3 half3 fixed3 double3 int3 uint3 ivec3 uvec3 dvec3 vec3f Vector3 Vector3f "
     "Vector3i Vector3Int FVector FVector3f Vector",
     "vec3", NULL},
    {FOREIGN_TYPE,
     "vec4 float4 half4 fixed4 double4 int4 uint4 ivec4 uvec4 dvec4 vec4f Vector4 Vector4f "
     "FVector4",
     "vec4", NULL},
    {FOREIGN_TYPE, "Color Colour Color32 FColor LinearColor FLinearColor ColourValue", "vec4",
     "red, green, blue and alpha, from 0 to 1"},
    {FOREIGN_TYPE, "sampler2D Texture2D Texture sampler", "image", NULL},

    {FOREIGN_MEMBER, "length magnitude mag", "length(v)", NULL},
    {FOREIGN_MEMBER, "sqrMagnitude lengthSquared", "dot(v, v)", NULL},
    {FOREIGN_MEMBER, "normalized normalised", "normalize(v)", NULL},
    {FOREIGN_MEMBER, "st uv", "v.xy", NULL},
    {FOREIGN_MEMBER, "X s u width", "v.x", NULL},
    {FOREIGN_MEMBER, "Y t v height", "v.y", NULL},
    {FOREIGN_MEMBER, "Z", "v.z", NULL},
    {FOREIGN_MEMBER, "R red", "colour.r", NULL},
    {FOREIGN_MEMBER, "G green", "colour.g", NULL},
    {FOREIGN_MEMBER, "B blue", "colour.b", NULL},
    {FOREIGN_MEMBER, "A alpha", "colour.a", NULL},

    {FOREIGN_CONSTANT, "PI M_PI UNITY_PI", "pi", NULL},
    {FOREIGN_CONSTANT, "TAU TWO_PI UNITY_TWO_PI", "2 * pi", NULL},
    {FOREIGN_CONSTANT, "HALF_PI M_PI_2", "pi / 2", NULL},
    {FOREIGN_CONSTANT, "M_E Math.E", "exp(1)", NULL},
    {FOREIGN_CONSTANT, "INF INFINITY FLT_MAX HUGE_VAL PositiveInfinity float.MaxValue", "infinity",
     NULL},
    {FOREIGN_CONSTANT, "Deg2Rad", "pi / 180", "or call radians()"},
    {FOREIGN_CONSTANT, "Rad2Deg", "180 / pi", "or call degrees()"},
    {FOREIGN_CONSTANT, "Vector2.zero", "vec2(0)", NULL},
    {FOREIGN_CONSTANT, "Vector2.one", "vec2(1)", NULL},
    {FOREIGN_CONSTANT, "Vector3.zero ZeroVector", "vec3(0)", NULL},
    {FOREIGN_CONSTANT, "Vector3.one OneVector", "vec3(1)", NULL},
    {FOREIGN_CONSTANT, "Vector3.up UpVector", "vec3(0, 1, 0)", NULL},
    {FOREIGN_CONSTANT, "Vector3.down DownVector", "vec3(0, -1, 0)", NULL},
    {FOREIGN_CONSTANT, "Vector3.right", "vec3(1, 0, 0)", NULL},
    {FOREIGN_CONSTANT, "Vector3.left", "vec3(-1, 0, 0)", NULL},
    {FOREIGN_CONSTANT, "Vector3.forward Vector3.back", "vec3(0, 0, 1)",
     "or its negative: axes are right-handed, with +Y up"},
    {FOREIGN_CONSTANT, "Color.white", "vec4(1)", NULL},
    {FOREIGN_CONSTANT, "Color.black", "vec4(0, 0, 0, 1)", NULL},
    {FOREIGN_CONSTANT, "Color.red", "vec4(1, 0, 0, 1)", NULL},
    {FOREIGN_CONSTANT, "Color.green", "vec4(0, 1, 0, 1)", NULL},
    {FOREIGN_CONSTANT, "Color.blue", "vec4(0, 0, 1, 1)", NULL},
    {FOREIGN_CONSTANT, "Color.clear Color.transparent", "vec4(0)", NULL},

    {FOREIGN_ATTRIBUTE, "position pos global_position worldPosition location", "position", NULL},
    {FOREIGN_ATTRIBUTE, "velocity vel", "velocity", NULL},
    {FOREIGN_ATTRIBUTE, "speed", "speed", NULL},
    {FOREIGN_ATTRIBUTE, "colour color col startColor vertexColor", "colour", NULL},
    {FOREIGN_ATTRIBUTE, "size scale startSize SpriteSize pscale", "size", NULL},
    {FOREIGN_ATTRIBUTE, "rotation SpriteRotation", "rotation", NULL},
    {FOREIGN_ATTRIBUTE, "SubImageIndex", "frame", NULL},
    {FOREIGN_ATTRIBUTE, "age", "age", NULL},
    {FOREIGN_ATTRIBUTE, "lifetime lifespan startLifetime time_to_live", "lifetime", NULL},
    {FOREIGN_ATTRIBUTE, "NormalizedAge AgeOverLifetime", "life", NULL},
    {FOREIGN_ATTRIBUTE, "id UniqueID particleId", "id", NULL},

    {FOREIGN_EFFECT_NAME,
     "deltaTime delta fixedDeltaTime smoothDeltaTime DeltaSeconds timeDelta iTimeDelta "
     "GetDeltaTime GetWorldDeltaSeconds timeStep "
     "unity_DeltaTime",
     "dt", NULL},
    {FOREIGN_EFFECT_NAME,
     "time iTime uTime elapsed elapsedTime totalTime timeSinceLevelLoad Emitter.Age System.Age",
     "time", NULL},
    {FOREIGN_EFFECT_NAME, "alpha opacity", "colour.a", NULL},
    {FOREIGN_EFFECT_NAME, "remainingLifetime", "lifetime - age", NULL},
    {FOREIGN_EFFECT_NAME, "ExecIndex spawnIndex", "index", NULL},
    {FOREIGN_EFFECT_NAME, "particleCount NumParticles", "count", NULL},
    {FOREIGN_EFFECT_NAME, "Engine.Owner emitterPosition transform.position", "origin",
     "that is where the system is"},
    {FOREIGN_EFFECT_NAME, "camera listener viewPosition LODDistance", "viewer",
     "that is a place that the host sets, usually the camera's"},
    {FOREIGN_EFFECT_NAME, "Random.value rand RAND_MAX", "random()", "it is from 0 to 1 already"},
    {FOREIGN_EFFECT_NAME, "onUnitSphere", "random_direction()", NULL},
    {FOREIGN_EFFECT_NAME, "insideUnitSphere", "random_direction() * pow(random(), 1 / 3)", NULL},

    {FOREIGN_SHADER_NAME, "gl_FragColor FragColor SV_Target ALBEDO BaseColor", "pixel",
     "that is in 'on pixel'"},
    {FOREIGN_SHADER_NAME, "uv0 texcoord vUv vTexCoord gl_PointCoord", "uv",
     "that is in 'on pixel' and 'on vertex'"},
    {FOREIGN_SHADER_NAME, "worldNormal vNormal normalWS", "normal",
     "that is in 'on pixel' and 'on vertex'"},
    {FOREIGN_SHADER_NAME, "gl_Position vertex SV_Position WorldPositionOffset gl_FragCoord",
     "world_position", "that is in 'on pixel' and 'on vertex'"},
    {FOREIGN_SHADER_NAME, "cameraPosition WorldSpaceCameraPos eyePosition",
     "world_position + view * eye_distance",
     "that is in 'on pixel' and 'on vertex'; other code has 'viewer'"},
    {FOREIGN_SHADER_NAME, "viewDir CameraVector", "view", "that is in 'on pixel' and 'on vertex'"},
    {FOREIGN_SHADER_NAME, "SceneDepth DEPTH_TEXTURE", "eye_distance + scene_distance",
     "that is in 'on pixel'"},

    {FOREIGN_IMAGE_NAME,
     "uv uv0 texcoord vUv vTexCoord SCREEN_UV fragCoord gl_FragCoord gl_PointCoord", "uv",
     "from 0 to 1 across the image"},
    {0},
};

static const char namespaces[] =
    "Time Mathf Math FMath Random Vector2 Vector3 Vector4 FVector Color Engine Emitter System "
    "Particles Particle p this transform input i IN glm std float";

/* Gives what follows `name` in `text`, or null if the text does not begin with it. */
static const char *skip_name(const char *text, const char *name)
{
    for (;; text++, name++) {
        text += strspn(text, "_");
        name += strspn(name, "_");
        if (!*name)
            return text;
        if (lower_case(*text) != lower_case(*name))
            return NULL;
    }
}

static bool is_listed(const char *words, const char *owner, const char *name)
{
    for (; *words; words += strcspn(words, " "), words += *words == ' ') {
        const char *rest = owner ? skip_name(words, owner) : words;
        if (!rest || (owner && *rest != '.'))
            continue;
        rest = skip_name(owner ? rest + 1 : rest, name);
        if (rest && (!*rest || *rest == ' '))
            return true;
    }
    return false;
}

static const struct foreign_word *search(unsigned kinds, const char *owner, const char *name)
{
    for (const struct foreign_word *word = foreign_words; word->kind; word++)
        if (word->kind & kinds && is_listed(word->words, owner, name))
            return word;
    return NULL;
}

const struct foreign_word *find_foreign_word(unsigned kinds, const char *owner, const char *name)
{
    char stem[32] = "";
    const size_t length = strnlen(name, sizeof stem);
    if (length == sizeof stem)
        return NULL;
    const struct foreign_word *word = owner ? search(kinds, owner, name) : NULL;
    word = word ? word : search(kinds, NULL, name);
    if (word || length < 2 || name[length - 1] != 'f')
        return word;
    /* C and Godot mark a function of floats, as in `sinf` and `lerpf`. */
    memcpy(stem, name, length - 1);
    return search(kinds & FOREIGN_FUNCTION, NULL, stem);
}

bool is_foreign_namespace(const char *name)
{
    return is_listed(namespaces, NULL, name);
}

const char *foreign_advice(struct arena *arena, const struct foreign_word *word)
{
    return word->remark ? arena_format(arena, "write '%s' (%s)", word->spelling, word->remark)
                        : arena_format(arena, "write '%s'", word->spelling);
}

bool hint_foreign_word(struct diagnostics *diagnostics, const struct foreign_word *word)
{
    if (word)
        hint(diagnostics, "%s", foreign_advice(diagnostics->arena, word));
    return word != NULL;
}

/* Only a plain name, or a call that takes the same arguments, can be put in place of the word. */
static void fix_foreign_name(struct diagnostics *diagnostics, const struct word *name,
                             const struct foreign_word *foreign)
{
    const char *spelling = foreign->spelling;
    const size_t length = strspn(spelling, "abcdefghijklmnopqrstuvwxyz_0123456789");
    const char *rest = spelling + length;
    const bool is_plain_call =
        foreign->kind == FOREIGN_FUNCTION && *rest == '(' && !strpbrk(rest + 1, "(+-*/");
    if (length && !foreign->remark && (!*rest || is_plain_call))
        fix_word(diagnostics, name, arena_text(diagnostics->arena, spelling, length));
}

/* A variable that is one letter away is likelier to be meant than a foreign word. A function is
 * not: `rsqrt` is no slip for `sqrt`. */
bool hint_replacement(struct diagnostics *diagnostics, const struct suggestion *suggestion,
                      unsigned kinds)
{
    if (!diagnostics->was_listed)
        return true;
    const size_t slip = kinds & (FOREIGN_FUNCTION | FOREIGN_TYPE) ? 0 : 1;
    const bool is_slip = suggestion->best && suggestion->distance <= slip;
    const struct foreign_word *foreign =
        is_slip ? NULL : find_foreign_word(kinds, NULL, suggestion->wanted);
    if (!hint_foreign_word(diagnostics, foreign))
        return hint_suggestion(diagnostics, suggestion);
    fix_foreign_name(diagnostics, &suggestion->word, foreign);
    return true;
}
