# cmake -DFOLDER=... -DOUTPUT=... -P embed.cmake writes the source of embeddedFiles(), with every file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.*)
set(index 0)
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND arrays "const char file${index}[]{${bytes}};\n")
    string(APPEND entries "    {\"${name}\", {file${index}, sizeof file${index}}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"demo/assets.h\"
namespace {
${arrays}const weft::demo::EmbeddedFile files[]{
${entries}};
}
std::span<const weft::demo::EmbeddedFile> weft::demo::embeddedFiles() { return files; }
")
