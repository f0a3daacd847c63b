/**
 * Stored bytes to plain bytes and back: the compression methods that the engine names, and AES. It works on one block
 * at a time, knows nothing of files or containers, and uses no other module.
 */
@NullMarked
package dev.pakfs.codec;

import org.jspecify.annotations.NullMarked;
