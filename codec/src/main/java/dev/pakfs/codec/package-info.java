/**
 * Stored bytes to plain bytes and back: the compression methods that the engine names, AES, and the hashes that go with
 * them. It knows nothing of files or containers, and uses no other module.
 */
@NullMarked
package dev.pakfs.codec;

import org.jspecify.annotations.NullMarked;
