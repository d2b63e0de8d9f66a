// @ts-check
// Usage: node seal_wasm.js OBJECT
// Makes local every symbol that a wasm object defines, except those named mote_*. objcopy does this
// for other formats. The layout is in Linking.md of WebAssembly's tool conventions.
'use strict';

const fs = require('fs');

const HEADER_SIZE = 8;
const CUSTOM_SECTION = 0;
const SYMBOL_TABLE = 8;
const Kind = { DATA: 1, SECTION: 3 };
const Flag = { WEAK: 0x1, LOCAL: 0x2, HIDDEN: 0x4, UNDEFINED: 0x10, EXPLICIT_NAME: 0x40 };

class Reader {
    /** @param {Buffer} bytes */
    constructor(bytes) {
        this.bytes = bytes;
        this.at = 0;
    }

    /** @returns {number} an unsigned LEB128 number */
    number() {
        const byte = this.bytes.readUInt8(this.at++);
        return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
    }

    /** @returns {Buffer} a view of bytes that their count comes before */
    counted() {
        const size = this.number();
        this.at += size;
        return this.bytes.subarray(this.at - size, this.at);
    }

    /**
     * @param {number} wanted
     * @returns {Generator<Reader>} those of the remaining sections that have this id
     */
    *sections(wanted) {
        while (this.at < this.bytes.length) {
            const id = this.number();
            const body = this.counted();
            if (id === wanted) yield new Reader(body);
        }
    }
}

/**
 * Reads the rest of a symbol.
 * @param {Reader} table
 * @param {number} kind
 * @param {number} flags
 * @returns {string} its name, which may be empty
 */
function readName(table, kind, flags) {
    const isDefined = !(flags & Flag.UNDEFINED);
    if (kind === Kind.DATA) {
        const name = table.counted().toString();
        if (isDefined) {
            table.number(); // segment
            table.number(); // offset
            table.number(); // size
        }
        return name;
    }
    table.number(); // index
    const hasName = kind !== Kind.SECTION && (isDefined || flags & Flag.EXPLICIT_NAME);
    return hasName ? table.counted().toString() : '';
}

/** @param {Reader} table */
function sealSymbols(table) {
    for (let left = table.number(); left > 0; left--) {
        const kind = table.number();
        const flagsAt = table.at;
        const flags = table.number();
        const name = readName(table, kind, flags);
        // These flags are all in the number's first byte, so no size changes.
        if (!(flags & Flag.UNDEFINED) && !name.startsWith('mote_'))
            table.bytes[flagsAt] =
                (table.bytes.readUInt8(flagsAt) & ~(Flag.WEAK | Flag.HIDDEN)) | Flag.LOCAL;
    }
}

const path = process.argv[2];
if (!path) throw new Error('usage: seal_wasm.js OBJECT');
const object = fs.readFileSync(path);
for (const section of new Reader(object.subarray(HEADER_SIZE)).sections(CUSTOM_SECTION)) {
    if (section.counted().toString() !== 'linking') continue;
    section.number(); // version
    for (const table of section.sections(SYMBOL_TABLE)) sealSymbols(table);
}
fs.writeFileSync(path, object);
