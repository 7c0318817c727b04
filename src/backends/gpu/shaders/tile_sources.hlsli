// The sources of a tile map's patches, in `Sources`, which the includer has declared.

// What a cell that is not empty shows. `first` is the element of `Sources` at which the map's start.
Source sourceOfCell(uint first, uint cell) {
    uint at = first + (cell - 1) * (bytesOfSource / 16);
    Bytes bytes = bytesOf(Sources[at], Sources[at + 1]);
    return readSource(bytes);
}
