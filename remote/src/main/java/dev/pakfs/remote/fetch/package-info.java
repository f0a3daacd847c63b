/**
 * Reads remote files as pieces, through the disk cache and with read-ahead. A piece is a range of a stored object. Its
 * key determines its bytes: it is their hash in a published build, and otherwise the object's version and the offset.
 */
@NullMarked
package dev.pakfs.remote.fetch;

import org.jspecify.annotations.NullMarked;
