# Puts a game's page together, in the folder `draft`, for weft_package_script.cmake.
cmake_path(GET PROGRAM STEM LAST_ONLY name)

# A file's version goes in its address, so that no cache mixes two releases.
function(version_of out file)
    file(SHA256 "${draft}/${file}" hash)
    string(SUBSTRING ${hash} 0 12 hash)
    set(${out} ${hash} PARENT_SCOPE)
endfunction()

function(describe out file)
    file(SIZE ${draft}/${file} size)
    version_of(version ${file})
    set(${out} "{name: \"${file}\", size: ${size}, version: \"${version}\"}" PARENT_SCOPE)
endfunction()

# The assets become one file, end to end, since hosts limit how many a game may have.
execute_process(
    COMMAND ${NODE} ${CMAKE_CURRENT_LIST_DIR}/pack_assets.mjs ${draft}/${name}.data ${ASSETS}
    OUTPUT_VARIABLE assets OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(REPLACE_EXTENSION PROGRAM LAST_ONLY wasm OUTPUT_VARIABLE code)
file(COPY_FILE ${code} ${draft}/${name}.wasm)
file(COPY_FILE ${FALLBACK} ${draft}/${name}.asyncify.wasm)
describe(program ${name}.wasm)
describe(fallback ${name}.asyncify.wasm)
describe(data ${name}.data)

file(READ ${PROGRAM} script)
string(APPEND script "
const manifest = {name: \"${name}\", program: ${program}, fallback: ${fallback}, data: ${data}, assets: ${assets}};\n")
file(GLOB parts ${CMAKE_CURRENT_LIST_DIR}/*.js)
list(PREPEND parts ${CMAKE_CURRENT_LIST_DIR}/page.js)
list(REMOVE_DUPLICATES parts)
foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(APPEND script "${text}")
endforeach()
# The mark says UTF-8, whatever the page and the server say. The script may stand anywhere in the page.
string(ASCII 239 187 191 mark)
file(WRITE ${draft}/${name}.js "${mark}(async () => {
const home = new URL('.', document.currentScript.src);
if (document.readyState === 'loading') await new Promise(ready => addEventListener('DOMContentLoaded', ready));
${script}
start();
})();\n")

if(IS_DIRECTORY "${PAGE}")
    execute_process(COMMAND ${CMAKE_COMMAND} -E copy_directory ${PAGE} ${draft} COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${PAGE}/index.html html)
elseif(PAGE)
    file(READ ${PAGE} html)
else()
    cmake_path(GET ICON EXTENSION LAST_ONLY extension)
    file(COPY_FILE ${ICON} ${draft}/icon${extension})
    file(READ ${CMAKE_CURRENT_LIST_DIR}/index.html html)
    string(REPLACE @NAME@ ${name} html "${html}")
    string(REPLACE @ICON@ icon${extension} html "${html}")
endif()
string(FIND "${html}" ${name}.js found)
if(found LESS 0)
    message(FATAL_ERROR "The page ${PAGE} does not load the game; give it <script src=\"${name}.js\"></script>")
endif()
version_of(version ${name}.js)
string(REPLACE "${name}.js\"" "${name}.js?v=${version}\"" html "${html}")
file(WRITE ${draft}/index.html "${html}")
