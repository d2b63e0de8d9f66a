/* The stock emitters and affectors that Ogre lacks. */
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A thin wall, a slope, and a picture of which only the top right is opaque. */
#define IMAGES                                                                \
    "image Wall { size 16 1\npixel = vec3(floor(uv.x * 16) == 8 ? 1 : 0) }\n" \
    "image Slope { size 256 1\npixel = vec3((uv.x * 256 - 0.5) / 255) }\n"    \
    "image Corner { size 2 2\npixel = vec4(1, 0, 0, uv.x > 0.5 and uv.y < 0.5 ? 1 : 0) }\n"

/* One particle, born as the first step ends. */
#define ONE(position, velocity)                                          \
    "emitter Point {\nemission_rate 1\nduration -1\ntime_to_live 8\n}\n" \
    "on spawn { position = vec3(" position "); velocity = vec3(" velocity ") }\n"

#define AFFECTOR(type, settings) "affector " type " {\n" settings "\n}\n"
#define EMITTER(type, settings) \
    "emitter " type " {\nemission_rate 2000\nduration -1\n" settings "\n}\n"
#define GRAVITY AFFECTOR("LinearForce", "force_vector 0 -10 0")

/* Runs a system, and returns its rows of numbers. */
static const char *run(const char *body, const char *options)
{
    scratch_write(
        "a.particle",
        scratch_format(IMAGES
                       "particle_system A\n{\nquota 4000\nmaterial BaseWhiteNoLighting\n%s\n}\n",
                       body));
    const struct outcome outcome = run_mote("dump a.particle %s", options);
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
    return strchr(outcome.out, '\n') + 1;
}

/* The mean of a vec3 over the particles is as expected, and there are some. */
static void assert_mean(const char *body, const char *vector, const char *options, double x,
                        double y, double z, double tolerance)
{
    const char *rows =
        run(scratch_format("%s\nsystem attribute total = sum(vec3(%s))", body, vector),
            scratch_format("%s --attributes total", options));
    const size_t count = count_lines(rows);
    assert_true(count > 0);
    const double expected[] = {x, y, z};
    for (size_t i = 0; i < 3; i++) {
        char *end = NULL;
        const double mean = strtod(rows, &end) / (double)count;
        if (!(fabs(mean - expected[i]) <= tolerance))
            fail_msg("part %zu of %s is %g, not %g, with %s in\n%s", i, vector, mean, expected[i],
                     options, body);
        rows = end + 1;
    }
}

/* Checks the mean after the step of birth and one second more, at a low frame rate and a high one.
 */
static void assert_after_a_second(const char *body, const char *vector, double x, double y,
                                  double z)
{
    assert_mean(body, vector, "--dt 0.25 --time 1.25", x, y, z, 2e-3);
    assert_mean(body, vector, "--dt 0.005 --time 1.005", x, y, z, 2e-3);
}

/* The acceleration of a particle at rest. */
static void assert_pull(const char *body, double x, double y, double z)
{
    assert_mean(body, "velocity * 2", "--dt 0.5 --time 1", x, y, z, 1e-4);
}

static void assert_always(const char *body, const char *condition, const char *options)
{
    assert_mean(body, scratch_format("(%s) ? 1 : 0", condition), options, 1, 1, 1, 0);
}

/* ---- Forces -------------------------------------------------------------------------------- */

static void drag_decays_towards_the_wind(void **state)
{
    (void)state;
    assert_after_a_second(ONE("0", "10, 0, 0") AFFECTOR("Drag", "amount 2\nwind 0 1 0"), "velocity",
                          10 * exp(-2), 1 - exp(-2), 0);
}

static void attractors_pull_towards_the_nearest_point(void **state)
{
    (void)state;
    assert_pull(ONE("4, 4, 0", "0") AFFECTOR("Attractor", "centre 1 0 0\nstrength 5"), -3, -4, 0);
    assert_pull(ONE("3, 4, 9", "0") AFFECTOR("LineAttractor", "axis 0 0 2\nstrength 5"), -3, -4, 0);
    assert_pull(ONE("3, -4, 9", "0") AFFECTOR("PlaneAttractor", "normal 0 3 0"), 0, 1, 0);
    assert_pull(ONE("0", "0") AFFECTOR("Attractor", "falloff inverse_square"), 0, 0, 0);
}

static void each_falloff_has_its_shape(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double at_a_quarter;
    } falloffs[] = {
        {"linear", 0.75}, {"smooth", 0.84375}, {"inverse_square", 16.0 / 17}, {"spring", 0.25}};
    for (size_t i = 0; i < sizeof falloffs / sizeof *falloffs; i++)
        assert_pull(scratch_format(ONE("-1, 0, 0", "0")
                                       AFFECTOR("Attractor", "radius 4\nfalloff %s"),
                                   falloffs[i].name),
                    falloffs[i].at_a_quarter, 0, 0);
}

static void a_vortex_turns_anticlockwise(void **state)
{
    (void)state;
    assert_pull(ONE("2, 0, 7", "0") AFFECTOR("Vortex", "axis 0 0 5\nfalloff spring"), 0, 2, 0);
}

static void turbulence_is_scaled_and_drifting_curl_noise(void **state)
{
    (void)state;
    assert_always(ONE("1, 2, 3", "0") AFFECTOR("Turbulence", "strength 6\neddy_size 2"),
                  "speed > 0.1 and distance(velocity, 3 * curl(vec3(0.5, 0.5, 1.5))) < 1e-4",
                  "--dt 0.5 --time 1");
}

static void a_speed_limit_keeps_the_direction(void **state)
{
    (void)state;
    assert_after_a_second(ONE("0", "30, 40, 0") AFFECTOR("SpeedLimit", "speed_max 5"), "position",
                          3, 4, 0);
    assert_after_a_second(ONE("0", "0, 0, 1") AFFECTOR("SpeedLimit", "speed_min 2"), "position", 0,
                          0, 2);
}

static void a_child_inherits_a_share_of_its_parents_velocity(void **state)
{
    (void)state;
    const char *body =
        ONE("0", "0, 8, 0") "on age 0.5 { emit B 1 }\n"
                            "particle_system B {\nautostart false\nemitter Point { }\n" AFFECTOR(
                                "InheritVelocity", "share 0.25") "}";
    assert_string_equal(run(body, "--time 1 --system A/B --attributes velocity"), "1,2,0\n");
}

/* Two birds a unit apart, of which the second flies along z, and one that is out of sight. */
#define BIRDS(settings)                                                                 \
    "emitter Point {\nemission_rate 3\nduration -1\n}\n"                                \
    "on spawn { position = vec3(id * id * id, 0, -id * dt); velocity = vec3(0, 0, id) " \
    "}\n" AFFECTOR("Flock", "radius 4\nseparation 0\nalignment 0\ncohesion 0\n" settings)

static void a_flock_separates_aligns_and_coheres(void **state)
{
    (void)state;
    const char *first = "id == 0 ? velocity * 3 : vec3(0)";
    const char *step = "--dt 0.5 --time 1";
    assert_mean(BIRDS("separation 2"), first, step, -0.75, 0, 0, 1e-5);
    assert_mean(BIRDS("alignment 2"), first, step, 0, 0, 1 - exp(-1), 1e-5);
    assert_mean(BIRDS("cohesion 2"), first, step, 0.25, 0, 0, 1e-5);
}

static void size_and_colour_follow_their_stages(void **state)
{
    (void)state;
    const char *body =
        ONE("0", "0") "on spawn { size = vec2(2, 4); colour = vec3(0.5) }\n" AFFECTOR(
            "SizeOverLife", "first 0\nmiddle 3\nmiddle_time 0.25\nlast 1")
            AFFECTOR("ColourOverLife", "last 0 1 1 0");
    assert_after_a_second(body, "size, colour.a", 3, 6, 0.875);
    assert_mean(body, "size, colour.r", "--dt 1 --time 6", 4, 8, 0.1875, 1e-5);
    assert_mean(body, "size, colour.r", "--dt 1 --time 1", 0, 0, 0.5, 0);
}

/* ---- Colliders and kill zones -------------------------------------------------------------- */

/* Each solid has its top at y = 1 where x and z are 0. All but the last two are thinner than a
 * step. */
static const char *const solids[] = {
    AFFECTOR("SphereCollider", "centre 0 0.75 0\nradius 0.125\nmargin 0.125"),
    AFFECTOR("BoxCollider", "centre 0 0.99 0\nsides 4 0.02 4"),
    AFFECTOR("CapsuleCollider", "end_a -1 0.9 0\nend_b 3 0.9 0\nradius 0.1"),
    AFFECTOR("CapsuleCollider", "end_a 0 0.5 0\nend_b 0 0.9 0\nradius 0.1"),
    AFFECTOR("PlaneCollider", "normal 0 2 0\nmargin 1"),
    AFFECTOR("HeightMapCollider", "image Slope\ncentre -9 -1 0\nsides 2 2 2"),
};

static void a_bounce_is_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof solids / sizeof *solids; i++)
        assert_after_a_second(scratch_format(ONE("0, 7, 0", "0, -20, 0") "%s", solids[i]),
                              "position", 0, 8, 0);
}

static void nothing_tunnels_in_its_birth_step(void **state)
{
    (void)state;
    const char *jet = "emitter Point {\nposition 0 2 0\ndirection 0 -1 0\nvelocity 100\n"
                      "emission_rate 1000\n}\n";
    for (size_t i = 0; i < sizeof solids / sizeof *solids; i++)
        assert_always(scratch_format("%s%s", jet, solids[i]), "position.y > 0.999",
                      "--dt 0.25 --time 0.5");
}

static void a_particle_comes_to_rest_on_top(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof solids / sizeof *solids; i++)
        assert_mean(scratch_format(ONE("0, 2, 0", "0") GRAVITY "%s", solids[i]), "position",
                    "--time 4", 0, 1, 0, 0.01);
}

static void a_near_miss_changes_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4; i++)
        assert_after_a_second(scratch_format(ONE("-10, 1.01, 0", "20, 0, 0") "%s", solids[i]),
                              "position", 10, 1.01, 0);
}

static void a_box_is_left_by_its_nearest_face_and_hit_on_its_side(void **state)
{
    (void)state;
    assert_after_a_second(ONE("0.1, 0, -0.4", "0") AFFECTOR("BoxCollider", ""), "position", 0.1, 0,
                          -0.5);
    assert_after_a_second(ONE("-3.5, 0, 0", "10, 1, 0") AFFECTOR("BoxCollider", "bounce 1"),
                          "position", -7.5, 1, 0);
}

static void friction_stops_a_slide_where_coulomb_says(void **state)
{
    (void)state;
    const char *body =
        ONE("0", "10, 0, 0") GRAVITY AFFECTOR("PlaneCollider", "bounce 0\nfriction 0.5");
    assert_after_a_second(body, "velocity", 5, 0, 0);
    assert_mean(body, "position", "--dt 0.002 --time 3", 10, 0, 0, 0.02);
}

static void a_corner_holds_fast_particles(void **state)
{
    (void)state;
    assert_always(EMITTER("Point", "position 1 1 0\nangle 180\nvelocity 90")
                      AFFECTOR("PlaneCollider", "") AFFECTOR("PlaneCollider", "normal 1 0 0"),
                  "min(position.x, position.y) > -1e-4", "--dt 0.1 --time 0.2");
}

static void no_slanting_shot_ends_inside_a_solid(void **state)
{
    (void)state;
#define VOLLEY                           \
    EMITTER("SphereSurface", "radius 4") \
    "on spawn { velocity = (random_direction() - position) * random(1, 9) }\n"
    const char *steps = "--dt 0.1 --time 0.4";
    assert_always(VOLLEY AFFECTOR("SphereCollider", ""), "length(position) > 0.999", steps);
    assert_always(VOLLEY AFFECTOR("BoxCollider", "sides 2 2 2"),
                  "max(abs(position.x), max(abs(position.y), abs(position.z))) > 0.999", steps);
    assert_always(VOLLEY AFFECTOR("CapsuleCollider", ""),
                  "distance(position, vec3(0, saturate(position.y), 0)) > 0.999", steps);
    assert_always(VOLLEY AFFECTOR("HeightMapCollider", "image Wall\nsides 16 2 16"),
                  "position.y + 1e-3 > 2 * saturate(1 - abs(position.x - 0.5))", steps);
}

static void a_height_map_has_slopes_and_thin_walls(void **state)
{
    (void)state;
    assert_mean("param ground = image(\"Slope\")\n" ONE("0, 5, 0", "0, -10, 0")
                    AFFECTOR("HeightMapCollider", "image = ground\nbounce 1\nsides 2 2 2"),
                "velocity", "--dt 0.25 --time 1", -10, 0, 0, 0.1);
    assert_always(ONE("-7, 1, 0", "60, 0, 0")
                      AFFECTOR("HeightMapCollider", "image Wall\nsides 16 20 16"),
                  "position.x < 0", "--dt 0.25 --time 1");
}

static void a_hosts_list_of_spheres_is_solid(void **state)
{
    (void)state;
    const char *body = "param balls = list(vec4, 4)\nattribute hits = 0\n" ONE(
        "0", "10, 0, 0") "on update { for b in balls { if collide_sphere(b.xyz, b.w, 1, 0) { hits "
                         "+= 1 } } }";
    assert_mean(body, "position.xy, hits", "--dt 0.25 --time 1.25 --set balls=0,9,0,1,4,0,0,1", -4,
                0, 1, 1e-4);
    assert_after_a_second(body, "position.xy, hits", 10, 0, 0);
}

/* A particle crosses from -10 to 10 in one step, and must die at `x`, or live if that is 0. A
 * second particle stays behind, so that there is a row to read. */
static void assert_dies_at(const char *zone, double x)
{
    const char *body = scratch_format("emitter Point {\nemission_rate 2\nduration -1\n}\n"
                                      "on spawn { position.x = -10; velocity.x = 0 }\n"
                                      "on update { velocity.x = 20 * id }\n"
                                      "system attribute end = 0\n"
                                      "on death { end += position.x }\n%s",
                                      zone);
    assert_near(strtod(run(body, "--dt 1 --time 2 --attributes end"), NULL), x, 1e-4);
}

static void kill_zones_catch_what_would_step_over_them(void **state)
{
    (void)state;
    assert_dies_at(AFFECTOR("KillPlane", "centre 3 0 0\nnormal -2 0 0"), 3);
    assert_dies_at(AFFECTOR("KillSphere", "centre 0 3 0\nradius 5"), -4);
    assert_dies_at(AFFECTOR("KillBox", "sides 3 1 1"), -1.5);
    assert_dies_at(AFFECTOR("KillSphere", "centre 0 3 0\nradius 2.9"), 0);
    assert_dies_at(AFFECTOR("KillBox", "centre 0 0.6 0"), 0);
}

static void kill_zones_can_keep_particles_in(void **state)
{
    (void)state;
#define SPRAY EMITTER("Point", "angle 180\nvelocity_min 0\nvelocity_max 3")
    assert_always(SPRAY AFFECTOR("KillSphere", "outside true"), "length(position) <= 1",
                  "--time 1");
    assert_always(SPRAY AFFECTOR("KillBox", "outside true\nsides 9 1 9"), "abs(position.y) <= 0.5",
                  "--time 1");
}

/* ---- Emitters ------------------------------------------------------------------------------ */

#define AT_BIRTH "--dt 1 --time 1"

/* The particles stay where they were born, and keep their velocity in `sent`. */
#define FROZEN(type, settings) \
    EMITTER(type, settings) "attribute sent = velocity\non spawn { velocity = vec3(0) }"

static void a_line_emits_evenly_between_its_ends(void **state)
{
    (void)state;
    const char *body = FROZEN("Line", "position 0 0 5\nend_a 0 0 0\nend_b 2 4 0");
    assert_always(body, "position.y == 2 * position.x and position.x == clamp(position.x, 0, 2)",
                  AT_BIRTH);
    assert_mean(body, "position", AT_BIRTH, 1, 2, 5, 0.1);
}

static void a_sphere_emits_outwards_from_its_surface(void **state)
{
    (void)state;
    const char *body = FROZEN("SphereSurface", "radius 3\nvelocity 6");
    assert_always(body, "abs(length(position) - 3) + distance(sent, 2 * position) < 1e-4",
                  AT_BIRTH);
    assert_mean(body, "position * position", AT_BIRTH, 3, 3, 3, 0.25);
}

static void a_cone_fans_out_towards_its_rim(void **state)
{
    (void)state;
    const char *body = FROZEN("Cone", "radius 2\nangle 30");
    assert_always(body,
                  "position.y == 0 and distance(sent.xz, normalize(position.xz) * "
                  "sin(radians(15 * length(position)))) < 1e-4",
                  AT_BIRTH);
    assert_mean(body, "position * position", AT_BIRTH, 1, 0, 1, 0.1);
    assert_mean(FROZEN("Cone", "radius 0\nangle 0\ndepth 4"), "position", AT_BIRTH, 0, 2, 0, 0.1);
}

static void an_image_emits_where_it_is_opaque_and_in_its_colours(void **state)
{
    (void)state;
    const char *body = FROZEN("Image", "image Corner\nwidth 4\nheight 8\ncolour 0.5 1 1");
    assert_always(body, "min(position.x, position.y) >= 0 and colour == vec4(0.5, 0, 0, 1)",
                  AT_BIRTH);
    assert_mean(body, "position", AT_BIRTH, 1, 2, 0, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(drag_decays_towards_the_wind),
        SCRATCH_TEST(attractors_pull_towards_the_nearest_point),
        SCRATCH_TEST(each_falloff_has_its_shape),
        SCRATCH_TEST(a_vortex_turns_anticlockwise),
        SCRATCH_TEST(turbulence_is_scaled_and_drifting_curl_noise),
        SCRATCH_TEST(a_speed_limit_keeps_the_direction),
        SCRATCH_TEST(a_child_inherits_a_share_of_its_parents_velocity),
        SCRATCH_TEST(a_flock_separates_aligns_and_coheres),
        SCRATCH_TEST(size_and_colour_follow_their_stages),
        SCRATCH_TEST(a_bounce_is_the_same_at_any_frame_rate),
        SCRATCH_TEST(nothing_tunnels_in_its_birth_step),
        SCRATCH_TEST(a_particle_comes_to_rest_on_top),
        SCRATCH_TEST(a_near_miss_changes_nothing),
        SCRATCH_TEST(a_box_is_left_by_its_nearest_face_and_hit_on_its_side),
        SCRATCH_TEST(friction_stops_a_slide_where_coulomb_says),
        SCRATCH_TEST(a_corner_holds_fast_particles),
        SCRATCH_TEST(no_slanting_shot_ends_inside_a_solid),
        SCRATCH_TEST(a_height_map_has_slopes_and_thin_walls),
        SCRATCH_TEST(a_hosts_list_of_spheres_is_solid),
        SCRATCH_TEST(kill_zones_catch_what_would_step_over_them),
        SCRATCH_TEST(kill_zones_can_keep_particles_in),
        SCRATCH_TEST(a_line_emits_evenly_between_its_ends),
        SCRATCH_TEST(a_sphere_emits_outwards_from_its_surface),
        SCRATCH_TEST(a_cone_fans_out_towards_its_rim),
        SCRATCH_TEST(an_image_emits_where_it_is_opaque_and_in_its_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
