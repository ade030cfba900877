# Add this folder with add_subdirectory, and link Mazewright::static or Mazewright::shared.
# In a checkout, Cargo builds the library. In a download, it is in lib/ already.
cmake_minimum_required(VERSION 3.20)
project(mazewright LANGUAGES C)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/lib")
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/lib")
else()
  if(DEFINED ENV{CARGO_TARGET_DIR})
    set(target "$ENV{CARGO_TARGET_DIR}")
  else()
    get_filename_component(target "${CMAKE_CURRENT_SOURCE_DIR}/../../target" ABSOLUTE)
  endif()
  set(folder "${target}/release")
endif()

set(static "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}mazewright_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(shared "${folder}/mazewright_c.dll")
  set(stub "${folder}/${CMAKE_IMPORT_LIBRARY_PREFIX}mazewright_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(system ntdll userenv ws2_32 dbghelp)
else()
  set(shared "${folder}/libmazewright_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(system pthread m ${CMAKE_DL_LIBS})
endif()

add_library(Mazewright::static STATIC IMPORTED GLOBAL)
add_library(Mazewright::shared SHARED IMPORTED GLOBAL)
set_target_properties(Mazewright::static PROPERTIES IMPORTED_LOCATION "${static}" INTERFACE_LINK_LIBRARIES "${system}")
set_target_properties(Mazewright::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_IMPLIB "${stub}")
set_target_properties(Mazewright::static Mazewright::shared PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")

if(DEFINED target)
  find_program(CARGO cargo REQUIRED)
  add_custom_target(mazewright_cargo
    COMMAND "${CARGO}" build --locked --release -p mazewright-c --target-dir "${target}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}" ${stub})
  add_dependencies(Mazewright::static mazewright_cargo)
  add_dependencies(Mazewright::shared mazewright_cargo)
endif()
