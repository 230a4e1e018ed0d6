# Compiles shaders into C headers, again whenever a shader or one of its includes changes.
#
#   cmake -G Ninja -S . -B build && cmake --build build && build/sizes
cmake_minimum_required(VERSION 3.20)
project(sizes C)

find_program(HLSL_FXC hlsl-fxc REQUIRED)

# Gives TARGET the header NAME.h, which holds the bytecode as the array NAME.
function(add_shader TARGET NAME SOURCE PROFILE ENTRY)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${NAME}")
  add_custom_command(
    OUTPUT "${output}.h"
    COMMAND "${HLSL_FXC}" -T ${PROFILE} -E ${ENTRY} -Vn ${NAME} -Fh "${output}.h"
            --depfile "${output}.d" "${CMAKE_CURRENT_SOURCE_DIR}/${SOURCE}"
    MAIN_DEPENDENCY "${SOURCE}"
    DEPFILE "${output}.d"
    VERBATIM)
  target_sources(${TARGET} PRIVATE "${output}.h")
  target_include_directories(${TARGET} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_executable(sizes sizes.c)
add_shader(sizes screen_vs screen.hlsl vs_4_0 vertex)
add_shader(sizes screen_ps screen.hlsl ps_4_0 pixel)
