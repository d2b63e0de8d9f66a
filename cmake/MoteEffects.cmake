# mote_add_effects(TARGET PATH [STRICT] [GPU] [NAME name] [CPU cpu] [SEARCH_PATHS folder...]
#                  [EXPOSE setting...])
#
# Compiles a script, or all those in and below a folder, and links the object and libmote into
# TARGET. NAME, by default that of the script or folder, names the header and starts its symbols.
# With STRICT, a warning fails the build. With GPU, the object also holds compute shaders.
#
# MOTE_EXECUTABLE is the program to run, and MOTE_TARGET the triple to compile for. A project that
# builds libmote itself, from the amalgamation, includes this file in place of find_package(Mote).

cmake_policy(VERSION 3.21...3.25)

function(_mote_find_program)
    get_property(bindir GLOBAL PROPERTY _MOTE_BINDIR)
    get_property(version GLOBAL PROPERTY _MOTE_VERSION)
    if(NOT CMAKE_CROSSCOMPILING)
        find_program(MOTE_EXECUTABLE mote PATHS "${bindir}" NO_DEFAULT_PATH)
    else()
        # A program that came with the libraries is for the other machine.
        list(APPEND CMAKE_IGNORE_PATH "${bindir}")
    endif()
    find_program(MOTE_EXECUTABLE mote NO_CMAKE_FIND_ROOT_PATH)

    execute_process(COMMAND "${MOTE_EXECUTABLE}" --version
        OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(NOT answer MATCHES "^mote ")
        message(FATAL_ERROR "mote_add_effects needs a mote program that runs on this machine. "
            "Put one on PATH, or set MOTE_EXECUTABLE, which is '${MOTE_EXECUTABLE}'.")
    elseif(version AND NOT answer STREQUAL "mote ${version}")
        message(FATAL_ERROR "libmote ${version} cannot load the objects of ${MOTE_EXECUTABLE}, "
            "which is ${answer}. Set MOTE_EXECUTABLE to a mote of the same release.")
    endif()
endfunction()

function(_mote_choose_triple result)
    set(processor "${CMAKE_SYSTEM_PROCESSOR}")
    if(APPLE AND CMAKE_OSX_ARCHITECTURES)
        set(processor "${CMAKE_OSX_ARCHITECTURES}")
    endif()
    if(EMSCRIPTEN)
        set(processor wasm32)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
        set(processor "32-bit ${processor}")
    elseif(processor MATCHES "^(AMD64|amd64|x64)$" OR (WIN32 AND NOT processor))
        set(processor x86_64)
    elseif(processor MATCHES "^(ARM64|arm64)$")
        set(processor aarch64)
    endif()

    set(machine "${CMAKE_SYSTEM_NAME} on ${processor}")
    if(MOTE_TARGET)
        set(triple "${MOTE_TARGET}")
    elseif(machine MATCHES "^Linux on (x86_64|aarch64)$")
        set(triple ${processor}-linux-gnu)
    elseif(machine STREQUAL "Windows on x86_64" AND MINGW)
        set(triple x86_64-w64-windows-gnu)
    elseif(machine STREQUAL "Windows on x86_64")
        set(triple x86_64-pc-windows-msvc)
    elseif(machine STREQUAL "Darwin on x86_64")
        set(triple x86_64-apple-macos)
    elseif(machine STREQUAL "Darwin on aarch64")
        set(triple arm64-apple-macos)
    elseif(machine STREQUAL "Emscripten on wasm32")
        set(triple wasm32-unknown-emscripten)
    else()
        message(FATAL_ERROR "mote_add_effects knows no target for '${machine}'. "
            "Set MOTE_TARGET to a triple that `mote compile --target` takes.")
    endif()
    set(${result} "${triple}" PARENT_SCOPE)
endfunction()

# Appends to `files` those with the given extensions, in any letter case. `how` is GLOB or
# GLOB_RECURSE. Each build looks again, and runs CMake if the answer has changed.
function(_mote_list_files how folder)
    string(REGEX REPLACE "[][*?]" "[\\0]" folder "${folder}")
    foreach(extension IN LISTS ARGN)
        set(pattern "${folder}/[!.]*.")
        string(REGEX MATCHALL . letters "${extension}")
        foreach(letter IN LISTS letters)
            string(TOUPPER ${letter} capital)
            string(APPEND pattern "[${letter}${capital}]")
        endforeach()
        file(${how} found CONFIGURE_DEPENDS "${pattern}")
        list(APPEND files ${found})
    endforeach()
    set(files "${files}" PARENT_SCOPE)
endfunction()

# A depfile names only what was read. A file that comes or goes can change the result too, so this
# keeps a list of all that mote might read, which is written only when it differs.
function(_mote_write_listing listing path search_paths)
    set(assets material program png jpg jpeg tga bmp dds gltf glb obj fbx)
    set(files "")
    if(IS_DIRECTORY "${path}")
        _mote_list_files(GLOB_RECURSE "${path}" particle particle2 ${assets})
    else()
        cmake_path(GET path PARENT_PATH folder)
        _mote_list_files(GLOB "${folder}" ${assets})
    endif()
    foreach(folder IN LISTS search_paths)
        _mote_list_files(GLOB_RECURSE "${folder}" particle ${assets})
    endforeach()
    list(JOIN files "\n" text)
    file(CONFIGURE OUTPUT "${listing}" CONTENT "@text@\n" @ONLY)
endfunction()

function(mote_add_effects target path)
    cmake_parse_arguments(PARSE_ARGV 2 arg "STRICT;GPU" "NAME;CPU" "SEARCH_PATHS;EXPOSE")
    if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "Usage: mote_add_effects(TARGET PATH [STRICT] [GPU] [NAME name] [CPU cpu] "
            "[SEARCH_PATHS folder...] [EXPOSE setting...]), once for each path.")
    endif()
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
        message(FATAL_ERROR "'${target}' is not a program, or a static or shared library.")
    endif()
    get_filename_component(path "${path}" ABSOLUTE)
    if(NOT EXISTS "${path}")
        message(FATAL_ERROR "There is no script or folder '${path}'.")
    endif()
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${path}" NAME_WLE)
    endif()
    string(MAKE_C_IDENTIFIER "${arg_NAME}" name)
    get_property(names TARGET ${target} PROPERTY _MOTE_EFFECTS)
    if(name IN_LIST names)
        message(FATAL_ERROR "'${target}' already has effects named '${name}'. Give another NAME.")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY _MOTE_EFFECTS ${name})

    _mote_find_program()
    set(options "")
    if(CMAKE_CROSSCOMPILING OR MOTE_TARGET)
        _mote_choose_triple(triple)
        list(APPEND options --target "${triple}")
    endif()
    if(arg_STRICT)
        list(APPEND options --strict)
    endif()
    if(arg_GPU)
        list(APPEND options --gpu)
    endif()
    if(DEFINED arg_CPU)
        list(APPEND options --cpu "${arg_CPU}")
    endif()
    foreach(setting IN LISTS arg_EXPOSE)
        list(APPEND options --expose "${setting}")
    endforeach()
    set(search_paths "")
    foreach(folder IN LISTS arg_SEARCH_PATHS)
        get_filename_component(folder "${folder}" ABSOLUTE)
        list(APPEND search_paths "${folder}")
        list(APPEND options --path "${folder}")
    endforeach()

    set(home "${CMAKE_CURRENT_BINARY_DIR}/${target}_effects")
    set(stem "${home}/${name}")
    if(WIN32)
        set(object "${stem}.obj")
    else()
        set(object "${stem}.o")
    endif()
    _mote_write_listing("${stem}.files" "${path}" "${search_paths}")
    add_custom_command(OUTPUT "${object}" "${stem}.h.new" BYPRODUCTS "${stem}.h"
        COMMAND "${MOTE_EXECUTABLE}" compile "${path}" ${options}
            -o "${object}" --header "${stem}.h.new" --depfile "${stem}.d"
        COMMAND "${CMAKE_COMMAND}" "-Dstem=${stem}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MoteAfterCompile.cmake"
        DEPENDS "${MOTE_EXECUTABLE}" "${stem}.files" DEPFILE "${stem}.d"
        COMMENT "Compiling effects ${name} for ${target}" VERBATIM)

    # CMake gives a command only to the targets of the folder that adds it.
    get_target_property(target_folder ${target} BINARY_DIR)
    if(NOT target_folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
        add_custom_target(${target}_${name}_effects DEPENDS "${object}")
        add_dependencies(${target} ${target}_${name}_effects)
    endif()
    set_source_files_properties("${object}" TARGET_DIRECTORY ${target}
        PROPERTIES EXTERNAL_OBJECT TRUE GENERATED TRUE)
    target_sources(${target} PRIVATE "${object}")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${home}>")
    # target_link_libraries would refuse a target that is given its other form elsewhere.
    if(TARGET Mote::mote)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Mote::mote)
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Mote::mote)
    endif()
endfunction()
