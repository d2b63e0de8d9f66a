/* Where scripts, materials and images are found, and where they are not. */
#include "compiler/workspace/changes.h"
#include "tests/support/outline.h"

static const char *file_found(struct loaded loaded, const char *name)
{
    const struct word word = name_in(loaded, "T", name);
    struct file file;
    return workspace_read(loaded.workspace, &word, outline_arena(), &file) ? file.path : "nothing";
}

static const struct item *material(struct loaded loaded, const char *name)
{
    const struct word word = name_in(loaded, "T", name);
    return workspace_find(loaded.workspace, DEFINITION_MATERIAL, &word);
}

static const char *material_found(struct loaded loaded, const char *name)
{
    const struct item *item = material(loaded, name);
    return item ? item->where.source->path : "nothing";
}

static void beside_comes_first_then_search_paths_then_siblings(void **state)
{
    (void)state;
    static const char *const places[] = {"media/materials/textures", "extra/deep/down",
                                         "media/particle"};
    scratch_write("media/particle/t.particle", "T {}");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *image = scratch_format("%s/a.png", places[i]),
                   *script = scratch_format("%s/a.material", places[i]);
        scratch_write(image, "");
        scratch_write(script, "material M {}");
        const struct loaded loaded = load_path("media/particle/t.particle", "extra");
        assert_string_equal(file_found(loaded, "a.png"), image);
        assert_string_equal(material_found(loaded, "M"), script);
    }
}

static void a_media_tree_is_found_from_two_levels_down(void **state)
{
    (void)state;
    scratch_write("Média tree/Particles/fire/t.particle", "T {}");
    scratch_write("Média tree/Textures/a.png", "");
    scratch_write("Média tree/saves/b.png", "");
    const struct loaded loaded = load_path("Média tree/Particles/fire/t.particle", NULL);
    assert_string_equal(file_found(loaded, "a.png"), "Média tree/Textures/a.png");
    assert_string_equal(file_found(loaded, "b.png"), "nothing");
}

static void in_a_loaded_folder_the_nearest_wins(void **state)
{
    (void)state;
    scratch_write("all/a/a.particle", "material M {}\nmaterial Far {}\nA {}");
    scratch_write("all/z/z.material", "material M {}");
    scratch_write("all/z/old/t.particle", "T {}");
    const struct loaded loaded = load_path("all", NULL);
    assert_string_equal(material_found(loaded, "M"), "all/z/z.material");
    assert_string_equal(material_found(loaded, "Far"), "all/a/a.particle");
}

static void a_far_material_finds_an_image_beside_the_script(void **state)
{
    (void)state;
    scratch_write("fx/t.particle", "T {}");
    scratch_write("fx/a.png", "");
    scratch_write("extra/m.material", "material M {}");
    const struct loaded loaded = load_path("fx/t.particle", "extra");
    const struct word name = {.text = "a.png", .where = material(loaded, "M")->where};
    struct file file;
    assert_true(workspace_read(loaded.workspace, &name, outline_arena(), &file));
}

static void names_fall_back_to_any_case_and_any_folder(void **state)
{
    (void)state;
    scratch_write("Flare.PNG", "");
    scratch_write("a.png", "");
    scratch_write("A.png", "");
    scratch_write("Gfx/b.png", "");
    const struct loaded loaded = load_script("T {}");
    assert_string_equal(file_found(loaded, "flare.png"), "Flare.PNG");
    assert_string_equal(file_found(loaded, "a.png"), "a.png");
    assert_string_equal(file_found(loaded, "A.png"), "A.png");
    assert_string_equal(file_found(loaded, "gfx\\B.png"), "Gfx/b.png");
    assert_string_equal(file_found(loaded, "C:\\art\\flare.png"), "Flare.PNG");
}

static void nothing_outside_the_search_paths_is_read(void **state)
{
    (void)state;
    scratch_write("private/secret.png", "");
    scratch_write("private/secret.material", "material M {}");
    scratch_write("mod/t.particle", "T {}");
    assert_exit(
        run_shell("cd mod && ln -s ../private/secret.png link.png && ln -s ../private textures && "
                  "ln -s ../private/secret.material link.material"),
        0);
    const char *const names[] = {"../private/secret.png",
                                 path_resolved(outline_arena(), "private/secret.png"), "link.png",
                                 "textures/secret.png", "secret.png"};
    const struct loaded confined = load_path("mod", NULL), allowed = load_path("mod", "private");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(file_found(confined, names[i]), "nothing");
        assert_string_not_equal(file_found(allowed, names[i]), "nothing");
    }
    assert_string_equal(material_found(confined, "M"), "nothing");
    assert_string_equal(material_found(allowed, "M"), "mod/link.material");
}

static void loops_of_links_and_hidden_files_do_no_harm(void **state)
{
    (void)state;
    scratch_write("fx/sub/t.PARTICLE", "T {}");
    scratch_write("fx/b.particle", "B {}");
    scratch_write("fx/._b.particle", "Hidden {}");
    scratch_write("fx/.git/c.particle", "Hidden {}");
    assert_exit(run_shell("ln -s .. fx/sub/up && ln -s . fx/here && ln -s a.png fx/a.png"), 0);
    const struct loaded loaded = load_path("fx/", "fx");
    assert_string_equal(outline_systems(loaded), "B, T");
    assert_string_equal(file_found(loaded, "a.png"), "nothing");
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "");
}

static void pipes_and_vast_files_are_refused(void **state)
{
    (void)state;
    assert_exit(
        run_shell(
            "mkfifo pipe.particle pipe.png pipe.material && truncate -s 16777217 vast.particle"),
        0);
    assert_contains(full_diagnostics(load_path("pipe.particle", NULL).diagnostics),
                    "pipe.particle: error: cannot be read: it is a pipe");
    assert_contains(full_diagnostics(load_path("vast.particle", NULL).diagnostics), "16 MiB");
    assert_contains(full_diagnostics(load_path("none.particle", NULL).diagnostics), "no such file");
    const struct loaded loaded = load_script("import * from pipe.particle\nT {}");
    assert_contains(full_diagnostics(loaded.diagnostics),
                    "warning: cannot import from 'pipe.particle': it is a pipe");
    assert_string_equal(file_found(loaded, "pipe.png"), "nothing");
    assert_string_equal(material_found(loaded, "M"), "nothing");
}

static void a_folder_without_scripts_says_so(void **state)
{
    (void)state;
    scratch_write("fx/notes.txt", "");
    assert_string_equal(outline_diagnostics(load_path("fx", NULL).diagnostics), "0:0 no-scripts");
}

static void only_the_material_in_use_is_reported_on(void **state)
{
    (void)state;
    scratch_write(
        "a.material",
        "junk\n}\nmaterial Good { a 1 }\nmaterial Odd {a 1 }\nmaterial Bad { : }\nHeaderless {}");
    scratch_write("b.particle", "Unnamed { a = * }");
    const struct loaded loaded = load_script("T {}");
    assert_string_equal(outline_systems(loaded), "T");
    assert_non_null(
        workspace_expand(loaded.workspace, material(loaded, "Good"), loaded.diagnostics));
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "");
    assert_non_null(
        workspace_expand(loaded.workspace, material(loaded, "Odd"), loaded.diagnostics));
    assert_null(workspace_expand(loaded.workspace, material(loaded, "Bad"), loaded.diagnostics));
    assert_string_equal(outline_diagnostics(loaded.diagnostics), "4:14 ogre-misreads; 5:16 syntax");
}

static void files_are_read_only_as_far_as_a_search_goes(void **state)
{
    (void)state;
    scratch_write("near.material", "material Near {}");
    scratch_write("materials/far.program", "vertex_program Far hlsl {}");
    const struct loaded loaded = load_script("T {}");
    assert_null(workspace_file(loaded.workspace, 1));
    assert_non_null(material(loaded, "Near"));
    const struct word texture = name_in(loaded, "T", "a.png"),
                      program = name_in(loaded, "T", "Far");
    assert_null(workspace_find(loaded.workspace, DEFINITION_IMAGE, &texture));
    assert_null(workspace_file(loaded.workspace, 2));
    assert_non_null(workspace_find(loaded.workspace, DEFINITION_GPU_PROGRAM, &program));
    assert_string_equal(workspace_file(loaded.workspace, 2), "materials/far.program");
}

static void only_changes_that_matter_show_on_the_disk(void **state)
{
    (void)state;
    const struct loaded loaded = load_script("T {}");
    assert_string_equal(file_found(loaded, "a.png"), "nothing");
    assert_exit(run_shell("touch notes.txt b.png .main.particle.swp && mkdir logs"), 0);
    assert_int_equal(workspace_compare_with_disk(loaded.workspace).digest, 0);

    scratch_write("A.png", "");
    const struct disk_changes added = workspace_compare_with_disk(loaded.workspace);
    assert_true(added.digest != 0 && !added.has_gap);
    scratch_write("main.particle", "");
    const struct disk_changes emptied = workspace_compare_with_disk(loaded.workspace);
    assert_true(emptied.digest != added.digest && emptied.has_gap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTLINE_TEST(beside_comes_first_then_search_paths_then_siblings),
        OUTLINE_TEST(a_media_tree_is_found_from_two_levels_down),
        OUTLINE_TEST(in_a_loaded_folder_the_nearest_wins),
        OUTLINE_TEST(a_far_material_finds_an_image_beside_the_script),
        OUTLINE_TEST(names_fall_back_to_any_case_and_any_folder),
        OUTLINE_TEST(nothing_outside_the_search_paths_is_read),
        OUTLINE_TEST(loops_of_links_and_hidden_files_do_no_harm),
        OUTLINE_TEST(pipes_and_vast_files_are_refused),
        OUTLINE_TEST(a_folder_without_scripts_says_so),
        OUTLINE_TEST(only_the_material_in_use_is_reported_on),
        OUTLINE_TEST(files_are_read_only_as_far_as_a_search_goes),
        OUTLINE_TEST(only_changes_that_matter_show_on_the_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
